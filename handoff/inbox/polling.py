"""Telling, from the tips of three indexes, whether a page has anything new to show."""

from hashlib import sha256

from django.http import HttpRequest
from django.utils import timezone

from conversations.models import Session
from core.models import User
from sac.models import Claim, Draft

WATCHED_ROWS = 20


def version(request: HttpRequest, user: User) -> str:
    """Changes whenever the page would. Take it before reading, so that a change meanwhile shows.

    Commits can land out of timestamp order, so the newest stamp alone would miss some. The
    minute is part of it because clocks and the 24-hour window move without any write.
    """
    newest = [
        list(rows.order_by("-updated_at").values_list("updated_at", flat=True)[:WATCHED_ROWS])
        for rows in (Session.objects.all(), Draft.objects.all(), Claim.objects.all())
    ]
    minute = int(timezone.now().timestamp() // 60)
    asked = sorted(pair for pair in request.GET.items() if pair[0] != "version")
    login = (user.role, request.META.get("CSRF_COOKIE"))  # signing in again changes the token
    return sha256(repr((newest, minute, asked, login)).encode()).hexdigest()[:16]
