"""What the bot learned, laid out for the person who takes over."""

import json
from dataclasses import dataclass

from django.utils.translation import gettext as _

from agents.profile import Field, Profile
from agents.validation import masked, normalise
from conversations.models import Session
from core.models import User
from handoff.inbox.arrival import why_it_came
from handoff.inbox.formats import key_label

EARLIER_SHOWN = 10  # the oldest one's own card goes on from there


@dataclass(frozen=True)
class Fact:
    key: str
    label: str
    value: str
    check: str = ""  # "confirmed", "valid", "invalid" or "missing"
    message_id: int | None = None
    origin: str = ""  # in words, when no message gave it


@dataclass(frozen=True)
class Earlier:
    session: Session
    service: str


@dataclass(frozen=True)
class Card:
    why: str
    service: str
    parameters: list[Fact]
    registration: list[Fact]
    earlier: list[Earlier]

    @property
    def valid_count(self) -> int:
        return sum(fact.check in ("valid", "confirmed") for fact in self.registration)


def card_of(session: Session, profile: Profile) -> Card:
    correctors = User.objects.in_bulk(session.field_sources.get("corrected", {}).values())
    before = Session.objects.filter(contact=session.contact_id, created_at__lt=session.created_at)
    return Card(
        why=why_it_came(session),
        service=_service_name(session, profile),
        parameters=_parameters(session, profile),
        registration=[_registered(field, session, correctors) for field in profile.fields],
        earlier=[
            Earlier(other, _service_name(other, profile))
            for other in before.order_by("-created_at")[:EARLIER_SHOWN]
        ],
    )


def _service_name(session: Session, profile: Profile) -> str:
    service = profile.service(session.service)
    return service.name if service else session.service


def _parameters(session: Session, profile: Profile) -> list[Fact]:
    """Those that the service asks for, given or not, then whatever else the bot noted."""
    service, data = profile.service(session.service), session.qualification_data
    asked = [parameter.key for parameter in service.parameters] if service else []
    sources = session.field_sources.get("qualification_data", {})
    values = {key: _text(data.get(key)) for key in [*asked, *data]}
    return [
        Fact(key, key_label(key), value, "" if value else "missing", sources.get(key))
        for key, value in values.items()
    ]


def _registered(field: Field, session: Session, correctors: dict[int, User]) -> Fact:
    key, sources = field.key, session.field_sources
    stored = session.cadastral_data.get(key)
    value, corrector_id = _text(stored), sources.get("corrected", {}).get(key)
    if normalise(field.type, stored) is None:
        check = "invalid" if value else "missing"
    else:
        check = "confirmed" if session.confirmed_at and not corrector_id else "valid"
    if corrector_id:
        origin = _("Corrected by %(name)s") % {"name": correctors.get(corrector_id, "—")}
    else:
        prefills = {"whatsapp": _("From WhatsApp"), "earlier": _("From an earlier registration")}
        origin = prefills.get(sources.get("prefilled", {}).get(key), "")
    message_id = sources.get("cadastral_data", {}).get(key)
    return Fact(key, field.label, masked(field.type, value), check, message_id, origin)


def _text(value: object) -> str:
    """A model may give any JSON value."""
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False)
