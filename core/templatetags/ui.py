"""The design system's tags: `{% icon "check" %}` and `{% avatar person %}`."""

from zlib import crc32

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

AVATAR_COLOURS = 7


@register.simple_tag
def icon(name: str) -> SafeString:
    """Decorative: the words beside it, or an `aria-label`, carry the meaning."""
    markup = '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>'
    return format_html(markup, static("ui/icons.svg"), name)


@register.simple_tag
def avatar(person: object) -> SafeString:
    """First and last initials, on a colour that the name always gets."""
    name = str(person)
    letters = [word[0].upper() for word in name.split() if word[0].isalpha()]
    initials = "".join(letters[:1] + letters[1:][-1:])
    return format_html(
        '<span class="avatar avatar--{}" aria-hidden="true">{}</span>',
        crc32(name.encode()) % AVATAR_COLOURS,
        initials or icon("user"),
    )
