"""The Graph API's `/messages`, for text messages and read receipts."""

import secrets
from datetime import timedelta
from typing import Literal

from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from pydantic import BaseModel, Field, ValidationError

from demo.simulators.whatsapp import account, phones
from demo.simulators.whatsapp.models import MAX_TEXT, Bubble, Phone

WINDOW = timedelta(hours=24)


class Call(BaseModel):
    messaging_product: Literal["whatsapp"]
    status: Literal["read"] | None = None
    message_id: str = ""


class Text(BaseModel):
    body: str = Field(max_length=MAX_TEXT, pattern=r"\S")


class Send(BaseModel):
    to: str
    type: Literal["text"] = "text"
    text: Text
    biz_opaque_callback_data: str = Field("", max_length=512)


@csrf_exempt
@require_POST
def messages(request: HttpRequest, version: str, phone_number_id: str) -> JsonResponse:
    if request.headers.get("Authorization") != f"Bearer {account.ACCESS_TOKEN}":
        return _error(190, "Invalid OAuth access token", status=401)
    if phone_number_id != account.PHONE_NUMBER_ID:
        return _error(100, "Invalid parameter", "Unknown phone number id.")
    try:
        call = Call.model_validate_json(request.body)
        if call.status:
            return _mark_read(call.message_id)
        return _send(Send.model_validate_json(request.body))
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "body"
        return _error(100, "Invalid parameter", f"{where}: {fault['msg']}")


def _send(send: Send) -> JsonResponse:
    phone = Phone.objects.filter(wa_id=send.to.removeprefix("+")).first()
    if phone is None:
        return _error(131030, "Recipient phone number not in allowed list")
    if not phone.chat.filter(from_business=False, at__gt=timezone.now() - WINDOW).exists():
        return _error(131047, "Re-engagement message", "The customer's 24 hours are not open.")
    bubble = phones.receive(phone, send.text.body, send.biz_opaque_callback_data)
    return JsonResponse(
        {
            "messaging_product": "whatsapp",
            "contacts": [{"input": send.to, "wa_id": phone.wa_id}],
            "messages": [{"id": bubble.wamid}],
        }
    )


def _mark_read(wamid: str) -> JsonResponse:
    bubble = Bubble.objects.filter(wamid=wamid, from_business=False).first()
    if bubble is None:
        return _error(100, "Invalid parameter", "Unknown message id.")
    so_far = bubble.phone.chat.filter(from_business=False, pk__lte=bubble.pk)
    so_far.update(status=Bubble.Status.READ)
    return JsonResponse({"success": True})


def _error(code: int, title: str, details: str = "", status: int = 400) -> JsonResponse:
    error = {
        "message": f"(#{code}) {title}",
        "type": "OAuthException",
        "code": code,
        "error_data": {"messaging_product": "whatsapp", "details": details or title},
        "fbtrace_id": secrets.token_urlsafe(16),
    }
    return JsonResponse({"error": error}, status=status)
