from django import template
from django.conf import settings

from conversations.whatsapp.formatting import MAX_CAPTION_LENGTH
from handoff.actions import uploads, voice

register = template.Library()


@register.simple_tag
def upload_rules() -> dict[str, str]:
    """What lets the page refuse a file before it travels. Strings, which are never localised."""
    return {
        "max_bytes": str(settings.MEDIA_MAX_BYTES),
        "max_caption": str(MAX_CAPTION_LENGTH),
        "empty": uploads.empty_file(),
        "too_large": uploads.file_too_large(),
    }


@register.simple_tag
def voice_minutes() -> int:
    return voice.MAX_MINUTES
