"""The contacts, messages and notes that a query finds, newest first."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from django.db.models import OuterRef, Subquery
from django.utils.html import format_html
from django.utils.safestring import SafeString

from conversations.models import Contact, Message, Session
from core.fulltext.sources import Reading
from core.models import User
from handoff import access
from handoff.inbox import formats
from handoff.models import Note
from handoff.search import texts
from handoff.search.narrowing import first_among
from handoff.search.people import contacts_matching
from handoff.search.snippets import snippet
from handoff.search.terms import matches, readings_of, words_of

MAX_CONTACTS = 10
MAX_MESSAGES = 20
MAX_NOTES = 10


@dataclass(frozen=True)
class Hit:
    session: Session
    url: str
    at: datetime
    snippet: SafeString
    name: SafeString = field(default_factory=SafeString)


@dataclass(frozen=True)
class Results:
    contacts: list[Hit] = field(default_factory=list)
    messages: list[Hit] = field(default_factory=list)
    notes: list[Hit] = field(default_factory=list)
    has_more: bool = False


def search(query: str, user: User) -> Results | None:
    """None if the query has too little to search for."""
    if not (readings := readings_of(query)):
        return None
    groups = [
        (_contacts(query, readings, user), MAX_CONTACTS),
        (_messages(readings, user), MAX_MESSAGES),
        (_notes(readings, user), MAX_NOTES),
    ]
    contacts, messages, notes = (
        [replace(hit, name=snippet(_name(hit.session.contact), readings)) for hit in hits[:most]]
        for hits, most in groups
    )
    return Results(contacts, messages, notes, any(len(hits) > most for hits, most in groups))


def _contacts(query: str, readings: list[Reading], user: User) -> list[Hit]:
    """Each with its latest conversation, whose card leads to the earlier ones."""
    matching = contacts_matching(query, user).values_list("pk", flat=True)
    ids = first_among(access.contacts(user), sorted(matching, reverse=True), MAX_CONTACTS + 1)
    latest = (
        access.sessions(user).filter(contact=OuterRef("pk")).order_by("-created_at").values("pk")
    )
    chosen = Contact.objects.filter(pk__in=ids).values(session=Subquery(latest[:1]))
    sessions = access.sessions(user).filter(pk__in=chosen).select_related("contact")
    return [
        Hit(
            session,
            session.get_absolute_url(),
            session.last_message_at,
            _detail(session, readings),
        )
        for session in sessions.order_by("-last_message_at")
    ]


def _detail(session: Session, readings: list[Reading]) -> SafeString:
    """The registration value that was found, or else the phone."""
    only_together = [each for each in readings if not matches(session.contact.name, [each])]
    for value in map(str, session.cadastral_data.values()):
        if value == session.contact.name or value == f"+{session.contact.phone}":
            continue
        if matches(value, readings) or matches(f"{session.contact.name} {value}", only_together):
            return snippet(value, readings)
        if matches("".join(words_of(value)), readings):
            return format_html("<mark>{}</mark>", value)
    phone = session.contact.phone
    found = any(len(reading) == 1 and reading[0] in phone for reading in readings)
    return format_html("<mark>{}</mark>" if found else "{}", formats.phone(phone))


def _messages(readings: list[Reading], user: User) -> list[Hit]:
    ids = texts.message_ids(readings, MAX_MESSAGES + 1, user)
    messages = Message.objects.filter(pk__in=ids).select_related("session__contact", "attachment")
    return [
        Hit(
            session,
            f"{session.get_absolute_url()}?since={message.pk}#message-{message.pk}",
            message.created_at,
            snippet(_words(message), readings),
        )
        for message in messages.order_by("-id")
        if (session := message.session)
    ]


def _words(message: Message) -> str:
    file_name = message.attachment.name if hasattr(message, "attachment") else ""
    return " · ".join(filter(None, [file_name, formats.unstyled(message.text)]))


def _notes(readings: list[Reading], user: User) -> list[Hit]:
    # The thread opens at the message before the note, or an old note would be above the fold.
    before = Message.objects.filter(
        session=OuterRef("session"), created_at__lte=OuterRef("created_at")
    )
    notes = (
        Note.objects.filter(pk__in=texts.note_ids(readings, MAX_NOTES + 1, user))
        .annotate(since=Subquery(before.order_by("-id").values("id")[:1]))
        .select_related("session__contact")
    )
    return [
        Hit(
            note.session,
            f"{note.session.get_absolute_url()}?since={note.since or 0}#note-{note.pk}",
            note.created_at,
            snippet(note.text, readings),
        )
        for note in notes.order_by("-id")
    ]


def _name(contact: Contact) -> str:
    """As the inbox calls them, then as their profile does: either may be what was typed."""
    names = dict.fromkeys(filter(None, [contact.registered_name, contact.name]))
    return " · ".join(names) or formats.phone(contact.phone) or str(contact)
