"""Messages' files: fetched after the message is saved, and transcribed if they are audio."""

from conversations.media.downloads import expect

__all__ = ["expect"]
