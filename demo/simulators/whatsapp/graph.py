"""The Graph API's `/messages`: text, files, buttons, templates, and read receipts with typing."""

from datetime import timedelta
from typing import Literal

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.http import require_POST
from pydantic import BaseModel, Field

from demo.simulators import mishaps
from demo.simulators.mishaps import Kind, Provider
from demo.simulators.whatsapp import account, phones, templates
from demo.simulators.whatsapp.answers import GraphError, endpoint, invalid, require_id
from demo.simulators.whatsapp.interactive import Interactive, bubble_of
from demo.simulators.whatsapp.models import IMAGE_TYPES, MAX_TEXT, Bubble, Media, Phone

WINDOW = timedelta(hours=24)
UNAVAILABLE = 131016
STATUS_OF_ERROR = {2: 503, 131000: 500, UNAVAILABLE: 503}  # the others come with a 400


class Call(BaseModel):
    messaging_product: Literal["whatsapp"]
    status: Literal["read"] | None = None
    message_id: str = ""
    typing_indicator: dict[Literal["type"], Literal["text"]] | None = None


class Text(BaseModel):
    body: str = Field(max_length=MAX_TEXT, pattern=r"\S")


class File(BaseModel):
    id: str
    caption: str = Field("", max_length=1024)
    filename: str = Field("", max_length=240)


class Audio(BaseModel, extra="forbid"):  # it takes no caption
    id: str
    voice: bool = False


class Context(BaseModel):
    message_id: str


class Send(BaseModel):
    to: str
    type: Literal["text", "image", "document", "audio", "interactive", "template"] = "text"
    text: Text | None = None
    image: File | None = None
    document: File | None = None
    audio: Audio | None = None
    interactive: Interactive | None = None
    context: Context | None = None
    template: templates.Filled | None = None
    biz_opaque_callback_data: str = Field("", max_length=512)


@endpoint
@require_POST
def messages(request: HttpRequest, phone_number_id: str) -> HttpResponse:
    require_id(phone_number_id, account.PHONE_NUMBER_ID)
    call = Call.model_validate_json(request.body)
    if call.status:
        return _mark_read(call)
    send = Send.model_validate_json(request.body)
    if mishap := mishaps.take(Provider.WHATSAPP, Kind.REFUSE, Kind.LATE, Kind.LOSE):
        if mishap.kind == Kind.REFUSE:
            code = mishap.code or UNAVAILABLE
            raise GraphError(code, "Refused on request", status=STATUS_OF_ERROR.get(code, 400))
        mishap.hang(request)
        if mishap.kind == Kind.LOSE:
            return HttpResponse(status=504)
    return _send(send)


def _send(send: Send) -> JsonResponse:
    bubble = _bubble_of(send)
    phone = Phone.objects.filter(wa_id=send.to.removeprefix("+")).first()
    if phone is None:
        raise GraphError(131030, "Recipient phone number not in allowed list")
    recent = phone.chat.filter(from_business=False, at__gt=timezone.now() - WINDOW)
    if send.type != "template" and not recent.exists():
        raise GraphError(131047, "Re-engagement message", "The customer's 24 hours are not open.")
    bubble.callback_data = send.biz_opaque_callback_data
    if send.context:
        bubble.quoted = phone.chat.filter(wamid=send.context.message_id).first()
    phones.receive(phone, bubble)
    return JsonResponse(
        {
            "messaging_product": "whatsapp",
            "contacts": [{"input": send.to, "wa_id": phone.wa_id}],
            "messages": [{"id": bubble.wamid}],
        }
    )


def _bubble_of(send: Send) -> Bubble:
    match getattr(send, send.type):
        case Text() as text:
            return Bubble(text=text.body)
        case templates.Filled() as template:
            return Bubble(kind=send.type, text=templates.text_of(template))
        case Interactive() as offer:
            return bubble_of(offer)
        case Audio() as audio:
            media = Media.objects.filter(pk=audio.id).first()
            if media is None or (audio.voice and not _is_mono_opus(bytes(media.content))):
                raise invalid("audio.id: a voice message must be an uploaded mono Ogg Opus file.")
            return Bubble(kind=send.type, media=media)
        case File() as file:
            media = Media.objects.filter(pk=file.id).first()
            if media is None or (send.type == "image" and media.mime_type not in IMAGE_TYPES):
                raise invalid(f"{send.type}.id: not the id of an uploaded {send.type}.")
            return Bubble(kind=send.type, text=file.caption, media=media, file_name=file.filename)
    raise invalid(f"{send.type}: Field required")


def _is_mono_opus(content: bytes) -> bool:
    """The first Ogg page holds Opus's header: its name, a version, and the channel count."""
    return content.startswith(b"OggS") and b"OpusHead\x01\x01" in content[:64]


def _mark_read(call: Call) -> JsonResponse:
    bubble = Bubble.objects.filter(wamid=call.message_id, from_business=False).first()
    if bubble is None:
        raise invalid("Unknown message id.")
    so_far = bubble.phone.chat.filter(from_business=False, pk__lte=bubble.pk)
    so_far.update(status=Bubble.Status.READ)
    if call.typing_indicator:
        phones.show_typing(bubble.phone)
    return JsonResponse({"success": True})
