import re

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

register = template.Library()

TAGS = {"*": "strong", "_": "em", "~": "s"}
MARKED = re.compile(r"(?<![\w*~])([*_~])(?=\S)((?:(?!\1).)+)(?<=\S)\1(?!\w)")


@register.filter
def whatsapp_markup(text: str) -> SafeString:
    """*bold*, _italic_ and ~struck~ text, as WhatsApp shows them."""
    return mark_safe(_tagged(escape(text)))


def _tagged(html: str) -> str:
    return MARKED.sub(lambda m: f"<{TAGS[m[1]]}>{_tagged(m[2])}</{TAGS[m[1]]}>", html)
