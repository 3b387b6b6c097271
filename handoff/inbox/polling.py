"""Telling, from the tips of three indexes, whether a page has anything new to show."""

from hashlib import sha256

from django.http import HttpRequest
from django.utils import timezone

from conversations.models import Session
from core import sql
from core.models import User
from sac.models import Claim, Draft

WATCHED_ROWS = 20
# Every open page asks every few seconds, so it is one statement that need not be built.
_NEWEST_STAMPS = " UNION ALL ".join(
    f"SELECT * FROM (SELECT updated_at FROM {model._meta.db_table}"
    f" ORDER BY updated_at DESC LIMIT {WATCHED_ROWS}) AS {model._meta.model_name}s"
    for model in (Session, Draft, Claim)
)


def version(request: HttpRequest, user: User) -> str:
    """Changes whenever the page would. Take it before reading, so that a change meanwhile shows.

    Commits can land out of timestamp order, so the newest stamp alone would miss some. The
    minute is part of it because clocks and the 24-hour window move without any write.

    It watches every session, seen or not: one that leaves the user's sight must leave their
    page too, and a digest of times tells nothing about it.
    """
    newest = sorted(next(row) for row in sql.rows(_NEWEST_STAMPS))
    minute = int(timezone.now().timestamp() // 60)
    asked = sorted(pair for pair in request.GET.items() if pair[0] != "version")
    login = (user.role, request.META.get("CSRF_COOKIE"))  # signing in again changes the token
    return sha256(repr((newest, minute, asked, login)).encode()).hexdigest()[:16]
