"""What the bot learned, laid out for the person who takes over."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from agents.lookups.definitions import Lookup
from agents.profile import Field, Profile
from agents.validation import normalise
from conversations.models import Session
from conversations.sessions import chains
from core.models import User
from handoff import access
from handoff.inbox.arrival import why_it_came
from handoff.inbox.facts import Fact
from handoff.inbox.order import Order, order_of
from handoff.quoting.stored import items_of, names_of, services_by_code
from handoff.registrations import Registration, earlier_values, shown

EARLIER_SHOWN = 10  # the oldest one's own card goes on from there


@dataclass(frozen=True)
class Earlier:
    session: Session
    service: str


@dataclass(frozen=True)
class Card:
    why: str
    item_label: str
    order: Order
    lookups: tuple[Lookup, ...]
    registration: list[Fact]
    earlier: list[Earlier]

    @property
    def valid_count(self) -> int:
        return sum(fact.check in ("valid", "confirmed") for fact in self.registration)

    @property
    def due_count(self) -> int:
        return sum(fact.check != "optional" for fact in self.registration)


def card_of(session: Session, profile: Profile, user: User) -> Card:
    correctors = User.objects.in_bulk(session.field_sources.get("corrected", {}).values())
    before = access.sessions(user).filter(
        contact=session.contact_id, created_at__lt=session.created_at
    )
    inherited = earlier_values(session)
    return Card(
        why=why_it_came(session),
        item_label=profile.company.item_label,
        order=order_of(session, profile),
        lookups=profile.lookups,
        registration=[
            _registered(field, session, inherited, correctors) for field in profile.fields
        ],
        earlier=_earlier(
            list(before.exclude(chains.HANDED_ON).order_by("-created_at")[:EARLIER_SHOWN]), profile
        ),
    )


def _earlier(sessions: list[Session], profile: Profile) -> list[Earlier]:
    codes = [item["servico"] for session in sessions for item in items_of(session)]
    services = services_by_code(profile, codes)
    return [Earlier(other, ", ".join(names_of(other, services).values())) for other in sessions]


def _registered(
    field: Field, session: Session, inherited: Registration, correctors: dict[int, User]
) -> Fact:
    key, sources = field.key, session.field_sources
    stored = inherited.get(key, session.cadastral_data.get(key))
    value, corrector_id = shown(field, stored), sources.get("corrected", {}).get(key)
    if normalise(field.type, stored) is None:
        check = "invalid" if value else "missing" if field.required else "optional"
    else:
        check = "confirmed" if session.confirmed_at and not corrector_id else "valid"
    if corrector_id:
        origin = _("Corrected by %(name)s") % {"name": correctors.get(corrector_id, "—")}
    else:
        prefills = {"whatsapp": _("From WhatsApp"), "earlier": _("From an earlier registration")}
        prefill = "earlier" if key in inherited else sources.get("prefilled", {}).get(key)
        origin = prefills.get(prefill, "")
    message_id = sources.get("cadastral_data", {}).get(key)
    return Fact(key, field.label, value, check, message_id, origin)
