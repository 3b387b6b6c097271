"""A session as the sales systems see it, and what is remembered of them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from agents.profile import Profile
from agents.validation import masked, normalise
from conversations.models import Session
from core.errors import PermanentFailure
from handoff.models import LeadValidation, SalesRecord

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
    states: tuple[str, ...]  # the latest first

    def get(self, name: str) -> str:
        return self.values.get(name, "")


def is_registered(session: Session) -> bool:
    """Confirmed by the customer, or validated by an operator."""
    return bool(session.confirmed_at) or LeadValidation.objects.filter(session=session).exists()


def lead_of(session: Session, profile: Profile) -> Lead:
    values: dict[str, str] = {}
    corrected = set()
    lines = [f"{key}: {value}" for key, value in session.qualification_data.items()]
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
    service = profile.service(session.service)
    return Lead(
        reference=str(session.pk),
        values={name: value for name, value in (known | values).items() if value},
        corrected=frozenset(corrected),
        registered=is_registered(session),
        service=service.name if service else session.service,
        description="\n".join(lines),
        states=tuple(session.transitions.order_by("-id").values_list("target", flat=True)),
    )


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
