"""What is indexed. Tables go by name, because this is loaded before the models are."""

from dataclasses import dataclass

TAILS = range(4, 16)  # every ending of a phone is a word, so any run of its digits is a prefix
MASK = "-./()+ "  # registration values are indexed both with and without these


@dataclass(frozen=True)
class Source:
    index: str
    table: str
    key: str  # the integer that a search returns
    columns: tuple[str, ...]


MESSAGES = Source("search_messages", "conversations_message", "id", ("text",))
CONTACTS = Source("search_contacts", "conversations_contact", "id", ("name", "phone"))
REGISTRATIONS = Source(
    "search_registrations", "conversations_session", "contact_id", ("cadastral_data",)
)
SOURCES = (MESSAGES, CONTACTS, REGISTRATIONS)
