"""The inbox's buttons for working as a team."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from conversations.models import Session
from core.errors import Conflict
from core.models import User
from handoff import contact_actions, teamwork
from handoff.inbox.access import conversation_gone, in_words, operator_view
from handoff.inbox.commands import command
from handoff.inbox.forms import BulkCloseForm, CloseForm, NeverBotForm, TransferForm, cleaned
from handoff.inbox.pane import place

EXPLAINED_SKIPS = 5


@require_POST
@operator_view
def take_next(request: HttpRequest, user: User) -> HttpResponse:
    try:
        return _go_to(request, teamwork.take_next(user=user))
    except Conflict as refusal:
        if "HX-Request" in request.headers:
            raise
        messages.info(request, refusal.detail)
        return redirect("inbox:index")


@require_POST
@operator_view
def write_first(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    try:
        session = contact_actions.write_first(session_id, user=user)
    except Session.DoesNotExist:
        return conversation_gone()
    if session.operator != user:
        text = _("This contact already has an open conversation.")
        if session.operator:
            text = _("This conversation is already with %(name)s.") % {"name": session.operator}
        messages.info(request, text)
    return _go_to(request, session)


@require_POST
@operator_view
def bulk_close(request: HttpRequest, user: User) -> HttpResponse:
    asked = cleaned(BulkCloseForm(request.POST))
    result = teamwork.close_many(asked["sessions"], user=user, outcome=asked["outcome"])
    response = in_words(_told(result), 200)
    response["HX-Trigger"] = "refresh"
    return response


@command
def transfer(request: HttpRequest, user: User, session_id: UUID) -> None:
    teamwork.transfer(session_id, user=user, **cleaned(TransferForm(request.POST)))


@command
def take_and_close(request: HttpRequest, user: User, session_id: UUID) -> None:
    teamwork.take_and_close(session_id, user=user, **cleaned(CloseForm(request.POST)))


@command
def never_bot(request: HttpRequest, user: User, session_id: UUID) -> None:
    contact_actions.set_never_bot(session_id, user=user, **cleaned(NeverBotForm(request.POST)))


def _go_to(request: HttpRequest, session: Session) -> HttpResponse:
    url = f"{session.get_absolute_url()}?{place(request.GET)}".rstrip("?")
    return HttpResponseClientRedirect(url) if "HX-Request" in request.headers else redirect(url)


def _told(result: teamwork.BulkResult) -> str:
    lines = [_("No conversation was closed.")]
    if count := len(result.closed):
        line = ngettext("%(count)d conversation closed.", "%(count)d conversations closed.", count)
        lines = [line % {"count": count}]
    if count := len(result.skipped):
        line = ngettext("%(count)d was skipped:", "%(count)d were skipped:", count)
        lines.append(line % {"count": count})
    explained = list(result.skipped)[:EXPLAINED_SKIPS]
    sessions = Session.objects.select_related("contact").in_bulk(explained)
    for pk in explained:
        reason = result.skipped[pk].detail
        lines.append(f"{sessions[pk]} — {reason}" if pk in sessions else reason)
    return "\n".join(lines + ["…"] * (count > EXPLAINED_SKIPS))


urlpatterns = [
    path("take-next/", take_next, name="take_next"),
    path("bulk-close/", bulk_close, name="bulk_close"),
    path("<uuid:session_id>/transfer/", transfer, name="transfer"),
    path("<uuid:session_id>/take-and-close/", take_and_close, name="take_and_close"),
    path("<uuid:session_id>/write-first/", write_first, name="write_first"),
    path("<uuid:session_id>/never-bot/", never_bot, name="never_bot"),
]
