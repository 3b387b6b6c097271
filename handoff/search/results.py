"""The contacts and the messages that a query finds, newest first."""

from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import OuterRef, Subquery
from django.utils.html import format_html
from django.utils.safestring import SafeString

from conversations.models import Contact, Message, Session
from handoff.inbox import formats
from handoff.search.index import keys_if_few, newest_keys
from handoff.search.snippets import snippet
from handoff.search.sources import CONTACTS, MESSAGES, REGISTRATIONS
from handoff.search.terms import Reading, matches, readings_of, words_of

MAX_CONTACTS = 10
MAX_MESSAGES = 20
RECENT_MESSAGES = 1000
FEW_MESSAGES = 300


@dataclass(frozen=True)
class Hit:
    session: Session
    url: str
    at: datetime
    name: SafeString
    snippet: SafeString


@dataclass(frozen=True)
class Results:
    contacts: list[Hit] = field(default_factory=list)
    messages: list[Hit] = field(default_factory=list)
    has_more: bool = False


def search(query: str) -> Results | None:
    """None if the query has too little to search for."""
    if not (readings := readings_of(query)):
        return None
    contacts, messages = _contacts(readings), _messages(readings)
    has_more = len(contacts) > MAX_CONTACTS or len(messages) > MAX_MESSAGES
    return Results(contacts[:MAX_CONTACTS], messages[:MAX_MESSAGES], has_more)


def _contacts(readings: list[Reading]) -> list[Hit]:
    """Each with its latest conversation, whose card leads to the earlier ones."""
    ids = [
        *newest_keys(CONTACTS, readings, MAX_CONTACTS + 1),
        *newest_keys(REGISTRATIONS, readings, MAX_CONTACTS + 1),
    ]
    latest = Session.objects.filter(contact=OuterRef("pk")).order_by("-created_at").values("pk")
    chosen = Contact.objects.filter(pk__in=ids).values(session=Subquery(latest[:1]))
    sessions = Session.objects.filter(pk__in=chosen).select_related("contact")
    return [
        Hit(
            session,
            session.get_absolute_url(),
            session.last_message_at,
            snippet(_name(session.contact), readings),
            _detail(session, readings),
        )
        for session in sessions.order_by("-last_message_at")
    ]


def _detail(session: Session, readings: list[Reading]) -> SafeString:
    """The registration value that was found, or else the phone."""
    for value in map(str, session.cadastral_data.values()):
        if value == session.contact.name or value == f"+{session.contact.phone}":
            continue
        if matches(value, readings):
            return snippet(value, readings)
        if matches("".join(words_of(value)), readings):
            return format_html("<mark>{}</mark>", value)
    phone = session.contact.phone
    found = any(len(reading) == 1 and reading[0] in phone for reading in readings)
    return format_html("<mark>{}</mark>" if found else "{}", formats.phone(phone))


def _message_ids(readings: list[Reading]) -> list[int]:
    """Both indexes gather every match of a prefix, so a common one is kept away from them."""
    wanted = MAX_MESSAGES + 1
    newest = Message.objects.order_by("-id").values_list("id", "text")

    # Common words fill the page from the latest messages.
    ids = [pk for pk, text in newest[:RECENT_MESSAGES] if matches(text, readings)]
    if len(ids) >= wanted:
        return ids[:wanted]

    # If the words before the prefix are rare, their few messages are read instead.
    if len(readings) == 1 and (whole := readings[0][:-1]):
        few = keys_if_few(MESSAGES, whole, FEW_MESSAGES)
        if few is not None:
            rows = newest.filter(pk__in=few)
            return [pk for pk, text in rows if matches(text, readings)][:wanted]
    return newest_keys(MESSAGES, readings, wanted)


def _messages(readings: list[Reading]) -> list[Hit]:
    ids = _message_ids(readings)
    messages = Message.objects.filter(pk__in=ids).select_related("session__contact")
    return [
        Hit(
            session,
            f"{session.get_absolute_url()}?since={message.pk}#message-{message.pk}",
            message.created_at,
            format_html("{}", _name(session.contact)),
            snippet(message.text, readings),
        )
        for message in messages.order_by("-id")
        if (session := message.session)
    ]


def _name(contact: Contact) -> str:
    return contact.name or formats.phone(contact.phone) or str(contact)
