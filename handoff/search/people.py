"""The contacts that a query names."""

from django.db.models import Case, Q, QuerySet, When

from conversations.models import Contact, Session
from core.fulltext.index import keys_holding
from core.fulltext.sources import Reading
from core.models import User
from handoff import access
from handoff.search.sources import CONTACTS, RECORDS, REGISTRATIONS
from handoff.search.terms import readings_of, words_of


def contacts_matching(query: str, user: User) -> QuerySet[Contact]:
    """By name, external id, a phone in any spelling, or any registration value, such as a CPF."""
    found = Contact.objects.none()
    for reading in readings_of(query):
        found |= Contact.objects.filter(known_by(reading, user))
    return found


def known_by(words: Reading, user: User, *, prefix: bool = True) -> Q:
    """Each word may be in the name, the record or a registration, whatever holds the others."""
    found, rule = Q(), access.visible_to(user)
    for place, word in enumerate(words, 1):
        last = prefix and place == len(words)
        found &= Q(pk__in=keys_holding((CONTACTS, RECORDS, REGISTRATIONS), (word,), prefix=last))
        if rule:
            found &= ~Q(pk__in=_only_in_hidden(word, rule, prefix=last))
    return found


def _only_in_hidden(word: str, rule: Q, *, prefix: bool) -> set[int]:
    """The index holds a contact's registrations together, so the visible ones are read again."""
    registered = keys_holding((REGISTRATIONS,), (word,), prefix=prefix, unless=(CONTACTS, RECORDS))
    rows = Session.objects.filter(contact__in=registered).values_list(
        "contact", "cadastral_data", Case(When(rule, then=True), default=False)
    )
    in_doubt, shown = set(), set()
    for contact, values, is_visible in rows.iterator():
        if not is_visible:
            in_doubt.add(contact)
        elif any(_holds(str(value), word, prefix=prefix) for value in values.values()):
            shown.add(contact)
    return in_doubt - shown


def _holds(value: str, word: str, *, prefix: bool) -> bool:
    words = words_of(value)
    return any(w.startswith(word) if prefix else w == word for w in (*words, "".join(words)))
