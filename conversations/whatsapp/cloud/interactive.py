"""Options as the Cloud API's buttons or list, and which message a press answers. Pure."""

import re
from collections.abc import Sequence
from typing import Any

from conversations.whatsapp.adapter import Outgoing
from core.payloads import text_at

MAX_BODY = 1024
MAX_BUTTONS, MAX_BUTTON_TITLE = 3, 20
MAX_ROWS, MAX_ROW_TITLE = 10, 24
OPEN_LIST = "Ver opções"
_OPTION_ID = re.compile(r"option:([0-9]{1,18}):[0-9]+")


def layout(outgoing: Outgoing) -> dict[str, Any] | None:
    """None unless the text and every option fit whole."""
    options = outgoing.options
    if not outgoing.text.strip() or _length(outgoing.text) > MAX_BODY:
        return None
    body = {"text": outgoing.text}
    entries = [
        {"id": f"option:{outgoing.reference}:{place}", "title": option}
        for place, option in enumerate(options, 1)
    ]
    if _fit(options, MAX_BUTTONS, MAX_BUTTON_TITLE):
        buttons = [{"type": "reply", "reply": entry} for entry in entries]
        return {"type": "button", "body": body, "action": {"buttons": buttons}}
    if _fit(options, MAX_ROWS, MAX_ROW_TITLE):
        action = {"button": OPEN_LIST, "sections": [{"rows": entries}]}
        return {"type": "list", "body": body, "action": action}
    return None


def reference_of(press: Any) -> str:
    """Our own id of the message that offered the option, if one of ours did."""
    found = _OPTION_ID.fullmatch(text_at(press, text_at(press, "type"), "id"))
    return found[1] if found else ""


def _fit(options: Sequence[str], most: int, longest: int) -> bool:
    distinct = {option.strip().casefold() for option in options} - {""}
    return 0 < len(options) == len(distinct) <= most and max(map(_length, options)) <= longest


def _length(text: str) -> int:
    """Meta does not say how it counts an emoji, so this takes the larger count."""
    return len(text.encode("utf-16-le")) // 2
