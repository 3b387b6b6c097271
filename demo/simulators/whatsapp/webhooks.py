"""What Meta posts to the business."""

import hmac
import json
import time
from collections.abc import Callable
from typing import Any

from demo.simulators import courier
from demo.simulators.whatsapp import account
from demo.simulators.whatsapp.models import Bubble, Phone


def post_message(phone: Phone, bubble: Bubble) -> None:
    message = {
        "from": phone.wa_id,
        "id": bubble.wamid,
        "timestamp": str(int(bubble.at.timestamp())),
        **_message_of(bubble),
    }
    contact = {"profile": {"name": phone.name}, "wa_id": phone.wa_id}
    on_its_way = phone.chat.filter(pk=bubble.pk, status=Bubble.Status.SENT)
    _post(
        {"contacts": [contact], "messages": [message]},
        on_accepted=lambda: on_its_way.update(status=Bubble.Status.DELIVERED),
    )


def post_statuses(phone: Phone, bubble: Bubble, *statuses: str) -> None:
    about: dict[str, object] = {
        "id": bubble.wamid,
        "timestamp": str(int(time.time())),
        "recipient_id": phone.wa_id,
        "pricing": _pricing(bubble),
    }
    if bubble.callback_data:
        about["biz_opaque_callback_data"] = bubble.callback_data
    _post({"statuses": [about | {"status": status} for status in statuses]})


def _pricing(bubble: Bubble) -> dict[str, object]:
    """As for a number that has used up the month's free messages."""
    category = "utility" if bubble.kind == Bubble.Kind.TEMPLATE else "service"
    return {"billable": True, "pricing_model": "PMP", "type": "regular", "category": category}


def _message_of(bubble: Bubble) -> dict[str, object]:
    if not (offer := bubble.quoted):  # this phone quotes only by pressing
        return {"type": bubble.kind, bubble.kind: _content_of(bubble)}
    reply = f"{offer.kind}_reply"
    return {
        "type": "interactive",
        "interactive": {"type": reply, reply: bubble.options[0]},
        "context": {"from": account.DISPLAY_NUMBER, "id": offer.wamid},
    }


def _content_of(bubble: Bubble) -> dict[str, object]:
    if bubble.media is None:
        return {"body": bubble.text}
    file: dict[str, object] = bubble.media.description
    if bubble.kind == Bubble.Kind.AUDIO:
        return file | {"voice": True}
    return file | ({"caption": bubble.text} if bubble.text else {})


def _post(content: dict[str, Any], on_accepted: Callable[[], object] | None = None) -> None:
    metadata = {
        "display_phone_number": account.DISPLAY_NUMBER,
        "phone_number_id": account.PHONE_NUMBER_ID,
    }
    value = {"messaging_product": "whatsapp", "metadata": metadata, **content}
    entry = {"id": account.BUSINESS_ID, "changes": [{"field": "messages", "value": value}]}
    body = json.dumps({"object": "whatsapp_business_account", "entry": [entry]}).encode()
    signature = hmac.new(account.APP_SECRET.encode(), body, "sha256").hexdigest()
    headers = {"Content-Type": "application/json", "X-Hub-Signature-256": f"sha256={signature}"}
    courier.post(account.WEBHOOK_PATH, body, headers, on_accepted)
