from collections.abc import Callable

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from backoffice.operations.metrics import exposition
from backoffice.operations.sections import sections
from conversations.receive import intake
from core import audit, disk, outbox
from core.auth.tokens import user_of_token
from core.errors import Conflict
from core.models import Job, Role, User
from core.web import health
from handoff.guards import operator_view

PART_NAMES = {
    "database": _("Database"),
    "broker": _("Task queue"),
    "disk": _("Disk"),
    "model": _("Language model"),
    "first_model": _("First model"),
    "worker_local": _("Intake workers"),
    "worker_model": _("Model workers"),
    "worker_send": _("Send workers"),
    "beat": _("Scheduler (beat)"),
}


@require_safe
@operator_view
def index(request: HttpRequest, user: User) -> HttpResponse:
    _require_admin(user)
    parts = [(name, PART_NAMES[name], part) for name, part in health.parts().items()]
    context: dict[str, object] = {"parts": parts, "lists": sections(timezone.now())}
    context |= {"disk": disk.state(), "free_bytes": disk.free_bytes()}
    return render(request, "operations/index.html", context)


@require_POST
@operator_view
def retry_job(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    _require_admin(user)
    return _retry(request, user, outbox.retry, get_object_or_404(Job, pk=pk).pk, "JOB_RETRIED")


@require_POST
@operator_view
def retry_item(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    _require_admin(user)
    return _retry(request, user, intake.retry_item, pk, "WEBHOOK_ITEM_RETRIED")


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    scheme, _space, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() not in ("bearer", "token") or not _may_read_metrics(token):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    text = exposition(timezone.now())
    return HttpResponse(text, content_type="text/plain; version=0.0.4; charset=utf-8")


def _may_read_metrics(token: str) -> bool:
    if settings.METRICS_TOKEN and constant_time_compare(token, settings.METRICS_TOKEN):
        return True
    user = user_of_token(token)
    return user is not None and user.has_role(Role.ADMIN)


def _require_admin(user: User) -> None:
    if not user.has_role(Role.ADMIN):
        raise PermissionDenied


def _retry(
    request: HttpRequest, user: User, retry: Callable[[int], None], pk: int, action: str
) -> HttpResponse:
    try:
        with transaction.atomic():
            retry(pk)
            audit.record(action, actor=user, external_id=pk)
    except Conflict as refusal:
        messages.warning(request, refusal.detail)
    else:
        messages.success(request, _("Queued again."))
    return redirect("operations:index")
