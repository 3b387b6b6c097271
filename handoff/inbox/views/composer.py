"""The composer's routes: replies, files, voice notes, templates and the 24-hour window."""

from collections.abc import Callable
from typing import Any
from uuid import UUID, uuid4, uuid5

from django import forms
from django.core.files.base import ContentFile
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from conversations.models import Session
from conversations.sessions.selectors import window_closes_at
from conversations.templating import SUGGESTED_FOLLOW_UP, approved_templates
from conversations.templating.filling import layout_of
from core.errors import Invalid
from core.models import User
from handoff import access, canned, suggestions
from handoff.actions import composing, replying, uploads, voice
from handoff.guards import conversation_gone, operator_view
from handoff.inbox.forms import MAX_ID, ReplyForm, cleaned
from handoff.inbox.views.commands import command


class SendForm(ReplyForm):
    sign = forms.BooleanField(required=False)
    last_seen_message_id = forms.IntegerField(required=False, min_value=0, max_value=MAX_ID)
    quoted_message_id = forms.IntegerField(required=False, min_value=0, max_value=MAX_ID)


@require_POST
@operator_view
def send(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    fields, warned = cleaned(SendForm(request.POST)), request.POST.getlist("warned")
    return answer_to_send(
        lambda: composing.send_reply(session_id, user=user, warned=warned, **fields),
        is_repeat=composing.was_sent(session_id, fields["idempotency_key"]),
    )


def answer_to_send(sending: Callable[[], object], *, is_repeat: bool) -> HttpResponse:
    headers = {"HX-Trigger": "refresh"}
    try:
        sending()
    except Session.DoesNotExist:
        return conversation_gone()
    except composing.SecondLook as held:  # no failure: the box shows it and keeps the text
        about = {"warning": held.code, "text": held.detail, "last_message_id": held.last_message_id}
        return JsonResponse(about, headers=headers)
    return HttpResponse(
        status=204, headers=headers | ({"X-Already-Sent": "1"} if is_repeat else {})
    )


@command
def signing(request: HttpRequest, user: User) -> None:
    composing.remember_signing(user, sign="sign" in request.POST)


@require_safe
@operator_view
def canned_replies(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    if not (
        session := access.sessions(user).select_related("contact").filter(pk=session_id).first()
    ):
        return conversation_gone()
    return render(request, "inbox/canned.html", {"replies": canned.replies_for(session, user)})


@require_POST
@operator_view
def suggest(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    try:
        text, warning = suggestions.suggest_reply(session_id, user)
    except Session.DoesNotExist:
        return conversation_gone()
    return JsonResponse({"text": text} | ({"warning": warning} if warning else {}))


@require_POST
@operator_view
def upload(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    fields = cleaned(SendForm(request.POST))
    is_repeat = composing.was_sent(session_id, fields["idempotency_key"])
    return answer_to_send(
        lambda: _send(request, user, session_id, fields, is_repeat=is_repeat), is_repeat=is_repeat
    )


def _send(
    request: HttpRequest, user: User, session_id: UUID, fields: dict[str, Any], *, is_repeat: bool
) -> None:
    files = request.FILES.getlist("file")
    if len(files) != 1:
        raise Invalid("not_one_file", _("Attach one file at a time."))
    file = files[0]
    checked = uploads.check(file)
    caption = fields["text"].replace("\r\n", "\n")
    if caption and fields["sign"]:
        caption = f"*{user}:*\n{caption}"
    if not is_repeat:
        session, warned = access.sessions(user).get(pk=session_id), request.POST.getlist("warned")
        composing.look_again(session, user, caption, fields["last_seen_message_id"], warned)
    file.name = checked.name
    replying.reply_with_file(
        session_id,
        user=user,
        upload=file,
        kind=checked.kind,
        mime_type=checked.mime_type,
        caption=caption,
        idempotency_key=fields["idempotency_key"],
        quoted_message_id=fields["quoted_message_id"],
    )


@require_POST
@operator_view
def voice_note(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    fields = cleaned(SendForm(request.POST))
    is_repeat = composing.was_sent(session_id, fields["idempotency_key"])

    def sending() -> None:
        session = access.sessions(user).get(pk=session_id)
        if not is_repeat:
            composing.look_again(session, user, "", fields["last_seen_message_id"], ())
        voice.reply_with_voice(
            session_id,
            user=user,
            recording=request.FILES.get("file") or ContentFile(b""),
            idempotency_key=fields["idempotency_key"],
            quoted_message_id=fields["quoted_message_id"],
        )

    return answer_to_send(sending, is_repeat=is_repeat)


class TemplateForm(forms.Form):
    name = forms.CharField(max_length=512)
    language = forms.CharField(max_length=16)
    idempotency_key = forms.CharField(max_length=200, required=False)


@require_safe
@operator_view
def countdown(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    session = _session(session_id, user)
    context = {"session": session, "window_closes_at": window_closes_at(session)}
    return render(request, "inbox/countdown.html", context | {"now": timezone.now()})


@require_safe
@operator_view
def picker(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    session = _session(session_id, user)
    layouts = [layout_of(template) for template in approved_templates(session.number)]
    context = {
        "session": session,
        "usable": [layout for layout in layouts if not layout.unavailable],
        "unusable": [layout for layout in layouts if layout.unavailable],
        "suggested": SUGGESTED_FOLLOW_UP,
        "idempotency_key": uuid4(),
    }
    return render(request, "inbox/template_picker.html", context)


@command
def send_template(request: HttpRequest, user: User, session_id: UUID) -> None:
    values = {key: str(value) for key, value in request.POST.items() if "." in key}
    fields = cleaned(TemplateForm(request.POST))
    if key := fields["idempotency_key"]:  # the form's: with other values, it is another message
        fields["idempotency_key"] = str(uuid5(session_id, repr((key, sorted(values.items())))))
    replying.reply_with_template(session_id, user=user, values=values, **fields)


def _session(session_id: UUID, user: User) -> Session:
    return get_object_or_404(access.sessions(user).select_related("number"), pk=session_id)


urlpatterns = [
    path("<uuid:session_id>/send/", send, name="send"),
    path("<uuid:session_id>/canned/", canned_replies, name="canned"),
    path("<uuid:session_id>/suggestion/", suggest, name="suggest"),
    path("signing/", signing, name="signing"),
    path("<uuid:session_id>/upload/", upload, name="upload"),
    path("<uuid:session_id>/voice/", voice_note, name="voice"),
    path("<uuid:session_id>/countdown/", countdown, name="countdown"),
    path("<uuid:session_id>/templates/", picker, name="templates"),
    path("<uuid:session_id>/template/", send_template, name="send_template"),
]
