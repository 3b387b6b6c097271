"""Stored values as people read them."""

import re

import phonenumbers
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

_TAGS = {"*": "strong", "_": "em", "~": "s"}
_STYLED = re.compile(r"(?<![\w/=])([*_~])(?![\s*_~])([^\n]{1,500}?)(?<!\s)\1(?!\w)")


def whatsapp(text: str) -> SafeString:
    """WhatsApp's *bold*, _italic_ and ~strike~. Escaping comes first, so no other tag can arise."""
    return mark_safe(_STYLED.sub(lambda m: f"<{_TAGS[m[1]]}>{m[2]}</{_TAGS[m[1]]}>", escape(text)))


def unstyled(text: str) -> str:
    """Without the marks of bold, italic and strike, for a line that shows no styles."""
    return _STYLED.sub(r"\2", text)


def key_label(key: str) -> str:
    """For a parameter that the catalog has no question for."""
    return key.replace("_", " ")


def phone(number: str) -> str:
    try:
        parsed = phonenumbers.parse("+" + number.lstrip("+"))
    except phonenumbers.NumberParseException:
        return number
    return phonenumbers.format_number(parsed, phonenumbers.PhoneNumberFormat.INTERNATIONAL)


def duration(seconds: float) -> str:
    """In units that read the same in both languages."""
    minutes = int(seconds // 60)
    if minutes < 60:
        return f"{minutes} min" if minutes > 0 else "< 1 min"
    return f"{minutes // 60} h" if minutes < 48 * 60 else f"{minutes // (24 * 60)} d"
