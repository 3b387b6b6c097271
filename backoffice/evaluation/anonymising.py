"""Turns a real conversation into a replay case, with its personal data replaced."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import groupby
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from agents.briefing import Facts
from agents.catalog import narrowed
from agents.models import RegistrationField, Trace
from agents.parser import UnusableOutput, parse_reply
from agents.profile import Profile, current_profile
from backoffice.evaluation.lookup_scrubbing import named_in_answers, recorded
from backoffice.evaluation.scrubbing import NAME, Personal, Scrubber, introduced_names
from conversations.addresses import phone_of
from conversations.bot import gathering
from conversations.models import Message, Session
from conversations.models.contacts import NAME_KEY
from conversations.states import State

REQUEST_KEY = "descricao_solicitacao"


def case_from_session(session: Session) -> dict[str, Any]:
    """What the bot was told and where that led. `messages` is empty if it answered nothing."""
    answered = session.messages.filter(handled_by=Message.Handler.BOT, deleted_at=None)
    move = session.transitions.exclude(turn=None).last()
    state = move.target if move else State.TRIAGE
    if move and state == State.CLOSED:  # the turn that changed the subject is the next session's
        answered, state = answered.exclude(turn=move.turn), move.source
    messages = list(answered)
    turns = [
        "\n".join(message.readable_text for message in burst)
        for _turn, burst in groupby(messages, lambda message: message.turn)
    ]
    profile = current_profile()
    said = "\n".join(message.text for message in messages)
    profile = narrowed(
        profile, names=[session.service, *(i["servico"] for i in session.items)], text=said
    )
    consulted = _consulted(messages)
    personal = [*personal_data(session, messages, profile), *named_in_answers(consulted)]
    scrubber = Scrubber(personal, vocabulary(profile))
    case: dict[str, Any] = {"messages": turns, "expect": _expectation(session, state)}
    if known := _known_beforehand(session):
        case = {"start": {"cadastral_data": known}, **case}
    opened = timezone.localtime(session.created_at, profile.company.schedule.zone)
    name = _("Conversation of %(when)s") % {"when": f"{opened:%d/%m/%Y %H:%M:%S}"}
    case = _scrubbed(case, scrubber)
    if consulted:
        case.setdefault("start", {})["lookups"] = [recorded(one, scrubber) for one in consulted]
    case["expect"] |= _order(session)
    return {"name": name, "tags": [_("real conversation")], **case}


def _consulted(messages: list[Message]) -> list[dict[str, Any]]:
    """Each call of a turn repeats the lookups of the calls before it."""
    traces = Trace.objects.filter(turn__in={message.turn for message in messages}).order_by("pk")
    every = [one for lookups in traces.values_list("lookups", flat=True) for one in lookups]
    return [one for position, one in enumerate(every) if one not in every[:position]]


def _order(session: Session) -> dict[str, Any]:
    if not session.quote or session.quote_edited:
        return {}
    quantities = {line["servico"]: line["quantidade"] for line in session.quote["lines"]}
    items = {code: n and str(n).replace(".", ",") for code, n in quantities.items()}
    return {"items": items, "total": session.quote["total"]}


def _expectation(session: Session, state: str) -> dict[str, Any]:
    expect: dict[str, Any] = {"state": str(state)}
    if state == State.HANDOFF_PENDING:
        reason = session.handoff_reason
        expect |= {"handoff_reason": reason or None, "confirmed": not reason}
    by_operator = session.field_sources.get("corrected", {})
    learnt = {
        "service": session.service,
        "qualification_data": session.qualification_data,
        "cadastral_data": {k: v for k, v in session.cadastral_data.items() if k not in by_operator},
    }
    return expect | {key: value for key, value in learnt.items() if value}


def _known_beforehand(session: Session) -> dict[str, str]:
    """The WhatsApp number and an earlier registration, which no message spells out."""
    prefilled = session.field_sources.get("prefilled", {})
    return {key: value for key, value in session.cadastral_data.items() if key in prefilled}


def _scrubbed(value: Any, scrubber: Scrubber, key: str = "") -> Any:
    if key in ("state", "handoff_reason", "service"):
        return value
    if isinstance(value, dict):
        return {name: _scrubbed(item, scrubber, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_scrubbed(item, scrubber) for item in value]
    if isinstance(value, bool):
        return value
    return scrubber.scrub(str(value))


def personal_data(session: Session, messages: list[Message], profile: Profile) -> list[Personal]:
    contact = session.contact
    fields = {field.key: field for field in RegistrationField.objects.all()}  # retired ones too
    found: list[Personal] = []
    for registration in _registrations(session, profile):
        for key, value in registration.items():
            field = fields.get(key) or RegistrationField(label=key)
            if key != REQUEST_KEY:  # it is the subject, and is scrubbed like any message
                kind = NAME if key == NAME_KEY else field.type
                found.append(Personal(kind, str(value), field.label))
    found += [Personal(NAME, contact.name), Personal("text", session.empresa_detectada, "Empresa")]
    ids = contact.ids.values_list("key", flat=True)
    for address in (contact.phone, session.phone_number, session.reply_to, *ids):
        phone = phone_of(address)
        found.append(Personal("phone", f"+{phone}") if phone else Personal("id", address, "Id"))
    for message in messages:
        found += [*introduced_names(message.text), *_attached(message.details)]
    return found


def _registrations(session: Session, profile: Profile) -> Iterator[Mapping[str, str]]:
    yield session.cadastral_data
    yield from session.contact.sessions.values_list("cadastral_data", flat=True)
    # A value that was corrected later is still in the messages, and in what an agent made of them.
    turns = session.messages.values("turn")
    for output in Trace.objects.filter(turn__in=turns).values_list("output", flat=True):
        with suppress(UnusableOutput):
            yield gathering.registration(
                Facts(), parse_reply(output).fields, profile
            ).cadastral_data


def _attached(details: Mapping[str, Any]) -> Iterator[Personal]:
    for card in details.get("contacts", ()):
        yield Personal(NAME, card.get("name", ""))
    for key in ("name", "address"):
        yield Personal("text", details.get("location", {}).get(key, ""), "Local")


def vocabulary(profile: Profile) -> str:
    """What a replay needs to stay as it is."""
    words = list(profile.company.segments)
    for service in profile.services:
        words += [service.code, service.name, *service.aliases]
        words += [choice for parameter in service.parameters for choice in parameter.choices]
    return " ".join(words)
