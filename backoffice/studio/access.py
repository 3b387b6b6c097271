from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from core.models import Role, User
from handoff.inbox.access import View, operator_view


def supervisor_view(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, user: User, **arguments: Any) -> HttpResponse:
        if not user.has_role(Role.SUPERVISOR):
            raise PermissionDenied
        return view(request, user, **arguments)

    return operator_view(guarded)
