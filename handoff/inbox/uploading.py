"""The composer's route for a reply with a file, whose text is the caption."""

from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from conversations.models import Session
from core.errors import Invalid
from core.models import User
from handoff import actions, uploads
from handoff.inbox.access import conversation_gone, operator_view
from handoff.inbox.forms import ReplyForm, cleaned
from handoff.replying import SecondLook


class CaptionForm(ReplyForm):
    sign = forms.BooleanField(required=False)


@require_POST
@operator_view
def upload(request: HttpRequest, user: User, session_id: UUID) -> HttpResponse:
    try:
        _send(request, user, session_id)
    except Session.DoesNotExist:
        return conversation_gone()
    except SecondLook as warning:
        return JsonResponse({"warning": warning.code, "text": warning.detail})
    return HttpResponse(status=204, headers={"HX-Trigger": "refresh"})


def _send(request: HttpRequest, user: User, session_id: UUID) -> None:
    fields, files = cleaned(CaptionForm(request.POST)), request.FILES.getlist("file")
    if len(files) != 1:
        raise Invalid("not_one_file", _("Attach one file at a time."))
    file = files[0]
    checked = uploads.check(file)
    caption = fields["text"].replace("\r\n", "\n")
    if caption and fields["sign"]:
        caption = f"*{user}:*\n{caption}"
    uploads.check_caption(caption, request.POST.getlist("warned"))
    file.name = checked.name
    actions.reply_with_file(
        session_id,
        user=user,
        upload=file,
        kind=checked.kind,
        mime_type=checked.mime_type,
        caption=caption,
        idempotency_key=fields["idempotency_key"],
    )


urlpatterns = [path("<uuid:session_id>/upload/", upload, name="upload")]
