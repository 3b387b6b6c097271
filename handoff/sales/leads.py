"""A session as the sales systems see it, and what is remembered of them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from operator import attrgetter

from agents.prices import wording
from agents.prices.quotes import QuoteLine
from agents.pricing import reais
from agents.profile import Profile
from agents.validation import masked, normalise
from conversations.models import Session
from conversations.sessions import chains
from core.errors import PermanentFailure
from handoff.models import LeadValidation, SalesRecord
from handoff.quoting import stored
from handoff.quoting.documents import parameters_text, reference_of

# A company names its own fields, so these are found by type, and the rest by their usual keys.
_BY_TYPE = {"email": "email", "phone": "phone", "cpf_cnpj": "document", "cep": "cep"}
_BY_KEY = {"nome": "name", "instituicao": "company", "endereco": "address", "cidade": "city"}


@dataclass(frozen=True)
class Lead:
    reference: str
    values: Mapping[str, str]  # valid ones only, by the names in _BY_TYPE and _BY_KEY
    corrected: frozenset[str]  # those of `values` that an operator wrote
    registered: bool
    service: str
    description: str
    amount: str | None  # the quote's total; blank if it has none, and None if it never had a quote
    order_title: str
    order: str  # the items and their quote; blank for a lone item with no quote
    states: tuple[str, ...]  # the latest first

    def get(self, name: str) -> str:
        return self.values.get(name, "")


def is_registered(session: Session) -> bool:
    """Confirmed by the customer, or validated by an operator: here, or unchanged in its chain."""
    if session.confirmed_at or LeadValidation.objects.filter(session=session).exists():
        return True
    if not session.chain:
        return False
    vouched = chains.links(session).exclude(confirmed_at=None, validation=None)
    request = attrgetter(*chains.REQUEST)
    return any(request(link) == request(session) for link in vouched)


def lead_of(session: Session, profile: Profile) -> Lead:
    values: dict[str, str] = {}
    corrected = set()
    codes = [item["servico"] for item in stored.items_of(session)]
    names = stored.names_of(session, stored.services_by_code(profile, codes))
    order = _order_lines(session, names)
    lines = [*order] or [f"{key}: {value}" for key, value in session.qualification_data.items()]
    for field in profile.fields:
        if not (value := normalise(field.type, session.cadastral_data.get(field.key))):
            continue
        lines.append(f"{field.label}: {masked(field.type, value)}")
        name = _BY_TYPE.get(field.type) or _BY_KEY.get(field.key)
        if name and name not in values:
            values[name] = value
            if field.key in session.field_sources.get("corrected", {}):
                corrected.add(name)
    phone = f"+{session.phone_number}" if session.phone_number else ""
    known = {"name": session.contact.name, "phone": phone, "company": session.empresa_detectada}
    first, *others = names.values() or [""]
    was_quoted = session.quote or session.seen_quote or session.quote_edited
    return Lead(
        reference=str(session.chain or session.pk),
        values={name: value for name, value in (known | values).items() if value},
        corrected=frozenset(corrected),
        registered=is_registered(session),
        service=f"{first} +{len(others)}" if others else first,
        description="\n".join(lines),
        amount=((session.quote or {}).get("total") or "") if was_quoted else None,
        order_title=f"Pedido {reference_of(session)} no WhatsApp",
        order=" | ".join(" ".join(line.split()) for line in order),
        states=tuple(session.transitions.order_by("-id").values_list("target", flat=True)),
    )


def _order_lines(session: Session, names: Mapping[str, str]) -> list[str]:
    items, quote = stored.items_of(session), stored.quote_of(session)
    if len(items) < 2 and not quote:
        return []
    lines = []
    for position, item in enumerate(items):
        unpriced = QuoteLine(item["servico"], names[item["servico"]], stored.quantity_of(item))
        line, details = quote.lines[position] if quote else unpriced, parameters_text(item)
        priced = f"{wording.line_label(line)}: {wording.line_amount(line)}"
        lines.append(f"{priced} ({details})" if details else priced)
    for adjustment in quote.adjustments if quote else ():
        label = wording.adjustment_label(adjustment)
        lines.append(f"{label}: {wording.adjustment_amount(adjustment)}")
    if quote and quote.total is not None:
        lines.append(f"Total: {reais(quote.total)}")
    return lines


class Memory:
    """The ids that a system gave us for this session and for its contact's other ones."""

    def __init__(self, record: SalesRecord) -> None:
        self.record = record
        self.others = list(
            SalesRecord.objects.filter(
                session__contact=record.session.contact_id, target=record.target
            )
            .exclude(pk=record.pk)
            .select_related("session")
            .order_by("-session__created_at")
        )

    def keep(self, **changes: object) -> None:
        """Stored at once: the next call may be the one that fails."""
        SalesRecord.objects.filter(pk=self.record.pk).update(**changes)
        for name, value in changes.items():
            setattr(self.record, name, value)

    def keep_customer(self, customer_id: str) -> None:
        if self.record.customer_id not in ("", customer_id):
            self.forget_customer()
        self.keep(customer_id=customer_id)

    def forget_customer(self) -> None:
        self.keep(customer_id="", created_customer=False)

    @contextmanager
    def creating_customer(self) -> Iterator[None]:
        self.keep(customer_id="", created_customer=True)
        try:
            yield
        except PermanentFailure:
            self.keep(created_customer=False, customer_key="")
            raise

    @property
    def other_customer_ids(self) -> list[str]:
        return list(dict.fromkeys(other.customer_id for other in self.others if other.customer_id))

    @property
    def customer_is_ours(self) -> bool:
        """Balcão created it for this contact, so newer values may replace older ones."""
        return self.record.created_customer or any(r.created_customer for r in self._sharing())

    @property
    def is_superseded(self) -> bool:
        """A later conversation has written to the same customer."""
        started = self.record.session.created_at
        return any(
            other.session.created_at > started
            and other.status == SalesRecord.Status.DONE
            and is_registered(other.session)
            for other in self._sharing()
        )

    def _sharing(self) -> list[SalesRecord]:
        return [other for other in self.others if other.customer_id == self.record.customer_id]
