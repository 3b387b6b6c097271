"""A voice note that an operator recorded, in whichever format their browser has."""

from uuid import UUID

from django.core.files import File
from django.core.files.base import ContentFile
from django.utils.translation import gettext as _

from conversations.models import Message
from core import audio
from core.errors import Invalid
from core.models import User
from handoff.actions import replying

MAX_MINUTES = 5
SLACK_SECONDS = 10  # a tab in the background stops its recorder late


def reply_with_voice(
    session_id: UUID | str,
    *,
    user: User,
    recording: "File[bytes]",
    idempotency_key: str = "",
    quoted_message_id: int | None = None,
) -> Message:
    try:
        content = audio.to_voice_note(recording.read(), MAX_MINUTES * 60 + SLACK_SECONDS)
    except audio.TooLong:
        detail = _("A voice note can last %(minutes)s minutes at most.") % {"minutes": MAX_MINUTES}
        raise Invalid("recording_too_long", detail) from None
    except audio.Unconvertible:
        detail = _("This recording is empty or cannot be read. Record it again.")
        raise Invalid("bad_recording", detail) from None
    return replying.reply_with_file(
        session_id,
        user=user,
        upload=ContentFile(content, name="audio.ogg"),
        kind=Message.Kind.AUDIO,
        mime_type=audio.OGG,
        idempotency_key=idempotency_key,
        quoted_message_id=quoted_message_id,
    )
