"""Three days whose figures can be worked out on paper: Monday 10 to Wednesday 12 March 2025."""

import csv
import io
from datetime import datetime
from decimal import Decimal
from itertools import count, pairwise
from uuid import uuid4
from zoneinfo import ZoneInfo

from agents.models import Trace
from conversations.models import Contact, Message, Number, OutOfPortfolioDemand, Session, Transition
from handoff.models import Note
from sac.models import Account, Draft, Question
from tests.support.company import set_policy

PERIOD = {"start": "2025-03-10", "end": "2025-03-12"}
BEFORE, FIRST, LAST, AFTER = "09 23:59:59", "10 00:00:00", "12 23:59:59", "13 00:00:00"
STATES = {
    "T": "TRIAGE", "Q": "QUALIFYING", "D": "DATA_COLLECT", "C": "CONFIRM",
    "P": "HANDOFF_PENDING", "H": "HUMAN", "X": "CLOSED", "O": "OUT_OF_SCOPE",
}  # fmt: skip
_ids = count(1)


def at(moment):
    """ "10 09:30" is half past nine on the 10th, in São Paulo."""
    return datetime.fromisoformat(f"2025-03-{moment}").replace(tzinfo=ZoneInfo("America/Sao_Paulo"))


def lines(client, name, period=PERIOD):
    """A report's CSV, without its heading."""
    text = client.get(f"/reports/{name}.csv", period).content.decode("utf-8-sig")
    return ["|".join(row) for row in csv.reader(io.StringIO(text), delimiter=";")][1:]


def conversation(when, path, cause="agent", *, bot=True, by=None, number=None, **fields):
    """It follows `path` at one moment, leaving the bot for `cause`. `by` takes and closes it."""
    session = Session.objects.create(
        contact=Contact.objects.create(),
        number=number or Number.objects.get(instance="principal"),
        created_at=when,
        state=STATES[path[-1]],
        handed_off_at=when if "P" in path else None,
        **fields,
    )
    for source, target in pairwise(path):
        why = "agent" if target in "QDC" else "operator" if by and source in "PH" else cause
        Transition.objects.create(
            session=session,
            source=STATES[source],
            target=STATES[target],
            cause=why,
            user=by if why == "operator" else None,
            turn=uuid4() if why in ("agent", "guard") else None,
            at=when,
        )
    if bot:
        message(session, when, author="bot", turn=uuid4())
    return session


def message(session, when, *, author="operator", status="sent", **fields):
    where = {"session": session, "contact": session.contact, "number": session.number}
    Message.objects.create(author=author, status=status, created_at=when, **where, **fields)


def trace(when, subject, tokens=(0, 0), cost=None, **fields):
    Trace.objects.create(
        turn=uuid4(),
        subject=subject,
        created_at=when,
        input_tokens=tokens[0],
        output_tokens=tokens[1],
        cost=cost and Decimal(cost),
        **fields,
    )


def demand(when, service):
    session = conversation(when, "TO")
    OutOfPortfolioDemand.objects.create(session=session, service=service, created_at=when)


def question(when, status, *, applied=False):
    where = {"account": Account.objects.get(), "external_id": next(_ids)}
    Question.objects.create(asked_at=when, status=status, applied=applied, **where)


def draft(when, status, by, suggestion="Sim.", text="Sim.", *, edited=False):
    where = {"account": Account.objects.get(), "external_id": next(_ids)}
    texts = {"suggestion": suggestion, "text": text, "edited": edited}
    Draft.objects.create(decided_at=when, decided_by=by, status=status, **where, **texts)


def build(ana, bia):
    set_policy(business_hours=dict.fromkeys(["mon", "tue", "wed"], "08:00-18:00"), currency="USD")
    Account.objects.get_or_create(seller_id="1")
    _conversations(ana, bia)
    _traces()
    _marketplace(ana, bia)


def _conversations(ana, bia):
    def replied(when, path, reply, cause="agent", **fields):
        return conversation(at(when), path, cause, first_reply_at=at(reply), **fields)

    for outside in (BEFORE, AFTER):
        replied(outside, "TQDCPHX", "14 10:00", by=bia, confirmed_at=at(outside))
        demand(at(outside), "Caneca")

    # Confirmed. The waits, by the clock and in business hours: 490 and 10 min, 2 and 2, none.
    sold = replied(FIRST, "TQDCPHX", "10 08:10", by=ana, confirmed_at=at(FIRST))
    replied("10 09:00", "TQDPH", "10 09:02", by=ana, confirmed_at=at("10 09:00"))
    conversation(at(LAST), "TQDCP", confirmed_at=at(LAST))
    # Handed off: 5 and 5, 900 and 60, 30 and 30 (registered by an operator), never, no wait.
    replied("10 10:00", "TPHX", "10 10:05", by=ana, handoff_reason="pedido_cliente")
    replied("10 17:30", "TPH", "11 08:30", by=bia, handoff_reason="pedido_cliente")
    by_hand = {"handoff_reason": "incerteza", "confirmed_at": at("11 11:40")}
    replied("11 11:00", "TQDPH", "11 11:30", "guard", by=bia, **by_hand)
    conversation(at("11 12:00"), "TQPHX", "send_failed", by=ana, handoff_reason="api_failure")
    replied("11 13:00", "TQPH", "11 13:01", "operator", by=ana)
    # Left. The last one was taken over afterwards, which clears `abandoned`.
    conversation(at("11 14:00"), "TX", "idle")
    conversation(at("11 22:00"), "TQDP", "idle", handoff_reason="timeout", abandoned=True)
    replied("12 09:00", "TQDCDPH", "12 17:00", "idle", by=bia, handoff_reason="timeout")
    for service in ("Impressão 3D", " impressao  3d", "Impressão 3D", "Caneca"):
        demand(at("12 10:00"), service)
    conversation(at("12 11:00"), "TQX")  # changed subject
    conversation(at("12 12:00"), "TQ")
    # Without the bot: off (20 and 20), written first, the company's phone, merged.
    replied("12 13:00", "TPH", "12 13:20", "bot_off", bot=False, by=bia)
    replied("12 14:00", "TPH", "12 14:00", "operator", bot=False, by=ana)
    conversation(at("12 15:00"), "TPHX", "idle", bot=False).transitions.filter(
        source="TRIAGE"
    ).update(cause="phone")
    conversation(at("12 16:00"), "TQX", "merged")

    for moment in (BEFORE, FIRST, LAST, AFTER):
        message(sold, at(moment), operator=ana)
    message(sold, at("11 10:00"), operator=bia)
    message(sold, at("11 10:00"), operator=bia, status="failed")
    message(sold, at("11 10:00"))  # from the phone
    for kind in ("transfer", "note"):
        Note.objects.create(session=sold, kind=kind, recipient=bia, created_at=at("11 10:00"))


def _traces():
    one, other, noon, missing = uuid4(), uuid4(), at("11 12:00"), {"verdict": "knowledge_missing"}
    trace(at(FIRST), one, (1000, 100), "0.01", detail="Garantia", **missing)
    trace(at(LAST), one, (2000, 200), "0.02", detail="GARANTÍA", **missing)
    trace(noon, other, (500, 50), "0.015", detail="Garantia", **missing)
    trace(noon, other, (100, 50), detail="", **missing)
    trace(noon, "question:1", (300, 30), "0.003", verdict="accepted", detail="Frete")
    trace(noon, "claim:1", (700, 70))
    for when, subject in [
        (at(BEFORE), one), (at(AFTER), one), (noon, "playground"), (noon, "evaluation"),
    ]:  # fmt: skip
        trace(when, subject, (9000, 900), "9", detail="Frete", **missing)


def _marketplace(ana, bia):
    noon = at("11 12:00")
    for moment in (BEFORE, FIRST, "11 12:00", LAST, AFTER):
        question(at(moment), "answered", applied=True)
        draft(at(moment), "sent", ana)
    for status in ("answered", "answered", "held", "new", "closed"):
        question(noon, status)
    draft(noon, "sent", bia, edited=True)  # changed, and changed back
    draft(noon, "sent", bia, text="Não.", edited=True)
    draft(noon, "sent", bia, suggestion="", edited=True)
    for status in ("discarded", "obsolete", "unknown"):
        draft(noon, status, bia)
