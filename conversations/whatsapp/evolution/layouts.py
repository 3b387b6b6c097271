"""Messages laid out in parts (templates, buttons, lists, charges, polls), as plain lines. Pure."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from conversations.whatsapp.evolution.protobuf import integer_at
from core.payloads import dict_at, list_at, text_at


def text_of(name: str, content: Any) -> str:
    return "\n".join(filter(None, map(str.strip, READERS[name](content))))


def header_of(content: Any) -> dict[str, Any]:
    """Where its picture or document is, if it has one."""
    inner = dict_at(content, "interactiveMessageTemplate") or content
    return _hydrated(content) or dict_at(inner, "header") or dict_at(content)


def _hydrated(content: Any) -> dict[str, Any]:
    return dict_at(content, "hydratedTemplate") or dict_at(content, "hydratedFourRowTemplate")


def _template(content: Any) -> Iterator[str]:
    yield from _interactive(dict_at(content, "interactiveMessageTemplate"))
    template = _hydrated(content)
    for part in ("Title", "Content", "Footer"):
        yield text_at(template, f"hydrated{part}Text")
    for button in list_at(template, "hydratedButtons"):
        for kind in ("quickReplyButton", "urlButton", "callButton"):
            yield _line(dict_at(button, kind), "displayText", "url", "phoneNumber")


def _interactive(content: Any) -> Iterator[str]:
    yield text_at(content, "header", "title")
    yield text_at(content, "body", "text")
    yield text_at(content, "footer", "text")
    for button in list_at(content, "nativeFlowMessage", "buttons"):
        try:
            parameters = json.loads(text_at(button, "buttonParamsJson"))
        except (ValueError, RecursionError):
            continue
        yield _line(parameters, "display_text", "url", "copy_code", "phone_number")
        yield from _charge(parameters)


def _charge(parameters: Any) -> Iterator[str]:
    total = dict_at(parameters, "total_amount")
    if value := integer_at(total, "value"):
        yield f"{text_at(parameters, 'currency')} {value / (integer_at(total, 'offset') or 1):.2f}"
    for way in list_at(parameters, "payment_settings"):
        pix = dict_at(way, "pix_static_code") or dict_at(way, "pix_dynamic_code")
        if line := _line(pix, "merchant_name", "key", "code"):
            yield f"Pix: {line}"
        if line := text_at(way, "boleto", "digitable_line"):
            yield f"Boleto: {line}"
        yield text_at(way, "payment_link", "uri")


def _buttons(content: Any) -> Iterator[str]:
    yield from (text_at(content, part) for part in ("text", "contentText", "footerText"))
    for button in list_at(content, "buttons"):
        yield text_at(button, "buttonText", "displayText")


def _list(content: Any) -> Iterator[str]:
    yield from (text_at(content, part) for part in ("title", "description", "footerText"))
    for section in list_at(content, "sections"):
        yield from (_line(row, "title", "description") for row in list_at(section, "rows"))


def _poll(content: Any) -> Iterator[str]:
    yield text_at(content, "name")
    yield from (text_at(option, "optionName") for option in list_at(content, "options"))


def _line(source: Any, *fields: str) -> str:
    return " ".join(filter(None, (text_at(source, field) for field in fields)))


READERS: dict[str, Callable[[Any], Iterator[str]]] = {
    "templateMessage": _template,
    "interactiveMessage": _interactive,
    "buttonsMessage": _buttons,
    "listMessage": _list,
    "pollCreationMessage": _poll,
    "pollCreationMessageV2": _poll,
    "pollCreationMessageV3": _poll,
}
