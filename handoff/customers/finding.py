"""The customers that a user may see."""

from django.db.models import QuerySet

from conversations import addresses
from conversations.customers import contacts
from conversations.models import Contact, ContactId
from core.models import User
from core.text import storable
from handoff import access
from handoff.search.narrowing import first_among
from handoff.search.people import contacts_matching
from handoff.search.terms import MAX_LENGTH


def customers(user: User, query: str = "") -> QuerySet[Contact]:
    """By name, any of their phones in any spelling, a field's value or the external id."""
    found = access.contacts(user).filter(merged_into=None)
    if query.strip():
        found = found.filter(pk__in=_matching(query, user))
    return found.select_related("owner").prefetch_related("labels")


def newest(rows: QuerySet[Contact], user: User, query: str, wanted: int) -> QuerySet[Contact]:
    """The first of these customers that the query finds, at a cost that a common name bears."""
    if query.strip():
        rows = rows.filter(
            pk__in=first_among(rows, sorted(_matching(query, user), reverse=True), wanted)
        )
    return rows.order_by("-pk")[:wanted]


def _matching(query: str, user: User) -> QuerySet[Contact, int]:
    query = storable(query).strip()[:MAX_LENGTH]
    by_id = ContactId.objects.filter(key__in=addresses.typed_keys(query)).values_list("contact")
    exact = Contact.objects.filter(external_id=query).exclude(external_id="").values_list("pk")
    # One list of keys: given alternatives, PostgreSQL would test every contact.
    return contacts_matching(query, user).values_list("pk", flat=True).union(by_id, exact)


def customer(contact_id: int, user: User) -> Contact:
    """That one, or the one that it has been merged into."""
    merged_into = Contact.objects.values_list("merged_into", flat=True)
    while successor := merged_into.get(pk=contact_id):
        contact_id = successor
    return customers(user).get(pk=contact_id)


def lock_customer(contact_id: int, user: User) -> Contact:
    contact = contacts.lock_contact(contact_id)
    if not sees(user, contact):
        raise Contact.DoesNotExist
    return contact


def sees(user: User, contact: Contact) -> bool:
    return access.contacts(user).filter(pk=contact.pk).exists()
