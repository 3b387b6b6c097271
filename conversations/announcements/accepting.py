"""Checking and storing what a program asks to be sent."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import datetime

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from conversations import outgoing
from conversations.announcements import line
from conversations.customers import consent, phones, recipients
from conversations.models import Announcement, Message, Number
from conversations.templating import approved_templates, filling
from conversations.whatsapp.formatting import MAX_LENGTH
from core import audit
from core.errors import Conflict, Invalid
from core.models import User
from core.text import storable


@dataclass(frozen=True)
class TemplateChoice:
    name: str
    language: str
    values: Mapping[str, str]


def announce(
    *,
    user: User,
    instance: str,
    phone: str,
    content: str | TemplateChoice,
    idempotency_key: str,
    now: datetime,
) -> Message:
    """A repeat gets the first message, whatever has changed since."""
    if idempotency_key != storable(idempotency_key):
        raise Invalid("bad_idempotency_key", _("The idempotency key is not valid."))
    what = content if isinstance(content, str) else asdict(content)
    digits = phones.read_phone(phone)
    asked = [instance, digits, what]
    digest = hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()
    wanted = Announcement(user=user, phone=digits, idempotency_key=idempotency_key, digest=digest)
    if first := _first_of(wanted):
        return first
    wanted.number = recipients.number_named(instance)
    try:
        message = _store(wanted, phone, content, now)
    except IntegrityError:  # a twin request committed first
        if first := _first_of(wanted):
            return first
        raise
    line.move(wanted.number_id, now)
    return message


def _first_of(wanted: Announcement) -> Message | None:
    if not (key := wanted.idempotency_key):
        return None
    keyed = Announcement.objects.filter(user=wanted.user, idempotency_key__gt="")
    if not (first := keyed.filter(idempotency_key=key).select_related("message").first()):
        return None
    if first.digest != wanted.digest:
        detail = _("This idempotency key was already used for a different message.")
        raise Conflict("idempotency_key_reused", detail)
    return first.message


@transaction.atomic
def _store(
    announcement: Announcement, phone: str, content: str | TemplateChoice, now: datetime
) -> Message:
    """A refusal also undoes the contact that it created."""
    message = _compose(announcement.number, content)
    message.contact, _is_new = phones.lock_by_phone(phone)
    consent.check(message.contact, message.purpose)
    session = recipients.session_at(announcement.phone, message.contact, message.number)
    if isinstance(content, str) and recipients.needs_template(message.number, session, now):
        detail = _("This customer has not written in the last 24 hours. Send a template.")
        raise Conflict("window_closed", detail)
    message.save()
    announcement.message = message
    announcement.save()
    outgoing.touch_session(message)
    audit.record(
        "MESSAGE_SENT_BY_API",
        actor=announcement.user,
        external_id=message.contact_id,
        message_id=message.pk,
    )
    return message


def _compose(number: Number, content: str | TemplateChoice) -> Message:
    message = Message(
        number=number,
        author=Message.Author.OPERATOR,
        status=Message.Status.QUEUED,
        purpose=Message.Purpose.OUTREACH,
        details={"via_api": True},
    )
    if isinstance(content, str):
        message.text = _checked(content)
        return message
    approved = approved_templates(number).filter(name=content.name, language=content.language)
    if not (template := approved.first()):
        raise Invalid("unknown_template", _("This number has no such approved template."))
    filled = filling.fill(template, content.values)
    message.kind, message.text = Message.Kind.TEMPLATE, filled.text
    message.details["template"] = filled.payload
    if filled.marketing:
        message.purpose = Message.Purpose.MARKETING
    return message


def _checked(text: str) -> str:
    if not (text := storable(text).replace("\r\n", "\n").strip()):
        raise Invalid("empty_text", _("Write a message first."))
    if len(text) > MAX_LENGTH:
        detail = _("A message can have %(limit)s characters at most.") % {"limit": MAX_LENGTH}
        raise Invalid("text_too_long", detail)
    return text
