"""Who may call a view, and how its refusals are worded."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from core.errors import Refusal
from core.models import Role, User

View = Callable[..., HttpResponse]


def in_words(text: str, status: int) -> HttpResponse:
    """The page shows a plain-text failure as it is."""
    return HttpResponse(text, status=status, content_type="text/plain; charset=utf-8")


def conversation_gone() -> HttpResponse:
    return in_words(_("This conversation no longer exists."), 404)


def user_of(request: HttpRequest) -> User:
    """For views behind another guard, such as the admin site's."""
    assert isinstance(request.user, User)
    return request.user


def operator_view(view: View) -> View:
    """Call `view(request, user, ...)` for a team member, and put its refusals into words."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if isinstance(request.user, User):
            try:
                return view(request, request.user, **arguments)
            except Refusal as refusal:
                return in_words(refusal.detail, refusal.status)
        if "HX-Request" in request.headers:  # a redirect would hand htmx the login page
            return in_words(_("You were signed out."), 401)
        return redirect_to_login(request.get_full_path())

    return never_cache(guarded)


def supervisor_view(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, user: User, **arguments: Any) -> HttpResponse:
        if not user.has_role(Role.SUPERVISOR):
            raise PermissionDenied
        return view(request, user, **arguments)

    return operator_view(guarded)
