"""Telling, from the tips of three indexes, whether a page has anything new to show."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from conversations.models import Session
from core import compiled
from core.models import User
from sac.models import Claim, Draft

WATCHED_ROWS = 20


def _newest_stamps(rows: QuerySet[Any]) -> Callable[[], list[Any]]:
    newest = rows.order_by("-updated_at").values_list("updated_at")
    return compiled.rows(lambda: newest[:WATCHED_ROWS])


_WATCHED = [_newest_stamps(model.objects.all()) for model in (Session, Draft, Claim)]


def version(request: HttpRequest, user: User) -> str:
    """Changes whenever the page would. Take it before reading, so that a change meanwhile shows.

    Commits can land out of timestamp order, so the newest stamp alone would miss some. The
    minute is part of it because clocks and the 24-hour window move without any write.
    """
    newest = [stamps() for stamps in _WATCHED]
    minute = int(timezone.now().timestamp() // 60)
    asked = sorted(pair for pair in request.GET.items() if pair[0] != "version")
    login = (user.role, request.META.get("CSRF_COOKIE"))  # signing in again changes the token
    return sha256(repr((newest, minute, asked, login)).encode()).hexdigest()[:16]
