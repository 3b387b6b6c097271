"""Naming a customer in a notice, with and without their personal data."""

from collections.abc import Mapping
from dataclasses import replace

from django.conf import settings
from django.utils.translation import gettext as _

from conversations.models import Contact, Session
from handoff.api.serializers import SessionSerializer
from handoff.notifications.events import Notice, inert


def name_of(contact: Contact) -> str:
    name, phone = inert(contact.registered_name or contact.name), inert(contact.phone)
    return name[:60] or (f"+{phone}" if phone else _("A customer"))


def link_to(session: Session) -> str:
    return settings.PUBLIC_URL + session.get_absolute_url()


def about_contact(
    contact: Contact, line: str, link: str, data: Mapping[str, object], **values: str
) -> Notice:
    """`line` has a `%(customer)s`."""
    headline = line % {"customer": name_of(contact), **values}
    anonymous = line % {"customer": _("Customer no. %d") % contact.pk, **values}
    return Notice(headline, link, data, anonymous_headline=anonymous)


def about_session(session: Session, line: str, **values: str) -> Notice:
    data = SessionSerializer(session).data
    notice = about_contact(session.contact, line, link_to(session), data, **values)
    return replace(
        notice, body=session.summary, session_id=session.pk, department_id=session.department_id
    )
