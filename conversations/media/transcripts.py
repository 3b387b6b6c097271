"""Turns a customer's audio into its message's text."""

from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from agents.briefing import Completion
from agents.llm import transcription
from agents.llm.traces import trace_of
from agents.profile import current_profile
from conversations import turn_queue
from conversations.customers import contacts
from conversations.media.rows import attachment_of, lock_attachment, save_and_show
from conversations.models import Attachment, Message, Session
from core.errors import ProviderFailure

Transcript = Attachment.Transcript
TIMEOUT_SECONDS = 45


def first_state(message: Message) -> str:
    if message.kind != Message.Kind.AUDIO or message.author != Message.Author.CUSTOMER:
        return ""
    if message.text:
        return ""
    # Where the bot is off, nothing of the customer's goes to a model.
    if transcription.is_configured() and contacts.bot_may_answer(message.contact, message.number):
        return Transcript.PENDING
    return Transcript.UNAVAILABLE


def transcribe(*, message_id: int) -> None:
    if not (attachment := attachment_of(message_id).filter(transcript=Transcript.PENDING).first()):
        return
    call = None
    if first_state(attachment.message) == Transcript.PENDING and not attachment.message.deleted_at:
        with attachment.file.open("rb") as file:
            audio = file.read()
        call = transcription.transcribe(audio, attachment.mime_type, timeout=TIMEOUT_SECONDS)
    _finish(message_id, call)


def give_up(failure: ProviderFailure, *, message_id: int) -> None:
    _finish(message_id, None)


def settle(attachment: Attachment, text: str) -> None:
    """Ends the wait for its transcript. The caller holds the contact's lock."""
    if attachment.transcript != Transcript.PENDING:
        return
    message = attachment.message
    attachment.transcript = Transcript.DONE if text else Transcript.UNAVAILABLE
    save_and_show(attachment)
    if text:
        message.text = text
        message.save(update_fields=["text"])
        _refresh_preview(message)
    if message.handled_by == Message.Handler.PENDING:
        burst_seconds = current_profile().company.burst_seconds
        turn_queue.resume(message.contact, timezone.now(), burst_seconds)


@transaction.atomic
def _finish(message_id: int, call: Completion | None) -> None:
    if not (attachment := lock_attachment(message_id)):
        return
    message = attachment.message
    if call:
        verdict = "accepted" if call.output else "no_output"
        subject, contact_id = message.session_id, message.contact_id
        trace_of(call, uuid4(), subject, contact_id=contact_id, verdict=verdict).save()
    settle(attachment, call.output if call else "")


def _refresh_preview(message: Message) -> None:
    session = Session.objects.filter(messages=message).first()
    if session and not session.messages.filter(id__gt=message.pk).exists():
        session.show(message)
        session.save(update_fields=["preview"])
