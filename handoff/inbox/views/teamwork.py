"""The inbox's buttons for working as a team."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from conversations.models import Session
from core.errors import Conflict
from core.models import User
from handoff import access
from handoff.actions import contact
from handoff.actions.team import teamwork, transfers
from handoff.guards import conversation_gone, in_words, operator_view
from handoff.inbox.forms import BulkCloseForm, CloseForm, NeverBotForm, TransferForm, cleaned
from handoff.inbox.pane import place
from handoff.inbox.views.commands import command
from handoff.team import views as team

EXPLAINED_SKIPS = 5
DEPARTMENT = "department:"  # before its code, among usernames, which hold no colon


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
        session = contact.write_first(session_id, user=user)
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
    response = in_words(_told(result, user), 200)
    response["HX-Trigger"] = "refresh"
    return response


@require_POST
@operator_view
def transfer(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    asked = cleaned(TransferForm(request.POST))
    if "last_seen_operator" not in request.POST:  # empty means that it was seen waiting
        del asked["last_seen_operator"]
    try:
        if asked["to"].startswith(DEPARTMENT):
            code = asked.pop("to").removeprefix(DEPARTMENT)
            session = transfers.to_department(session_id, user=user, department=code, **asked)
        else:
            session = teamwork.transfer(session_id, user=user, **asked)
    except Session.DoesNotExist:
        return conversation_gone()
    if session.pk == session_id and access.sees(user, session_id):
        return HttpResponse(status=204, headers={"HX-Trigger": "refresh"})
    recipient = session.operator or session.department
    messages.success(request, _("Transferred to %(recipient)s") % {"recipient": recipient})
    return _go_on(request, user, session)


@require_POST
@operator_view
def return_to_bot(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    seen = cleaned(CloseForm(request.POST))["last_seen_message_id"]
    try:
        linked = transfers.to_bot(session_id, user=user, last_seen_message_id=seen)
    except Session.DoesNotExist:
        return conversation_gone()
    messages.success(request, _("Returned to the bot"))
    return _go_on(request, user, linked)


@command
def take_and_close(request: HttpRequest, user: User, session_id: UUID) -> None:
    teamwork.take_and_close(session_id, user=user, **cleaned(CloseForm(request.POST)))


@command
def never_bot(request: HttpRequest, user: User, session_id: UUID) -> None:
    contact.set_never_bot(session_id, user=user, **cleaned(NeverBotForm(request.POST)))


def _go_on(request: HttpRequest, user: User, session: Session) -> HttpResponse:
    """Whoever passes a conversation on may lose sight of it."""
    return _go_to(request, session if access.sees(user, session.pk) else None)


def _go_to(request: HttpRequest, session: Session | None) -> HttpResponse:
    page = session.get_absolute_url() if session else reverse("inbox:index")
    url = f"{page}?{place(request.GET)}".rstrip("?")
    return HttpResponseClientRedirect(url) if "HX-Request" in request.headers else redirect(url)


def _told(result: teamwork.BulkResult, user: User) -> str:
    lines = [_("No conversation was closed.")]
    if count := len(result.closed):
        line = ngettext("%(count)d conversation closed.", "%(count)d conversations closed.", count)
        lines = [line % {"count": count}]
    if count := len(result.skipped):
        line = ngettext("%(count)d was skipped:", "%(count)d were skipped:", count)
        lines.append(line % {"count": count})
    explained = list(result.skipped)[:EXPLAINED_SKIPS]
    sessions = access.sessions(user).select_related("contact").in_bulk(explained)
    for pk in explained:
        reason = result.skipped[pk].detail
        session = sessions.get(pk)
        name = session and (session.contact.registered_name or session)
        lines.append(f"{name} — {reason}" if name else reason)
    return "\n".join(lines + ["…"] * (count > EXPLAINED_SKIPS))


urlpatterns = [
    path("take-next/", take_next, name="take_next"),
    path("bulk-close/", bulk_close, name="bulk_close"),
    path("<uuid:session_id>/transfer/", transfer, name="transfer"),
    path("<uuid:session_id>/return-to-bot/", return_to_bot, name="return_to_bot"),
    path("<uuid:session_id>/take-and-close/", take_and_close, name="take_and_close"),
    path("<uuid:session_id>/write-first/", write_first, name="write_first"),
    path("<uuid:session_id>/never-bot/", never_bot, name="never_bot"),
    *team.urlpatterns,
]
