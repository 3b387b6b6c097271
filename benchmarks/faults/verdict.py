"""Compares the providers' ledgers with what the product acknowledged."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import psycopg

from benchmarks.faults.whatsapp import Delivery

# Written out again, so that a fault in the product's own table shows.
LEGAL = {
    "NEW": "TRIAGE",
    "TRIAGE": "QUALIFYING HANDOFF_PENDING OUT_OF_SCOPE CLOSED",
    "QUALIFYING": "DATA_COLLECT HANDOFF_PENDING CLOSED",
    "DATA_COLLECT": "CONFIRM HANDOFF_PENDING CLOSED",
    "CONFIRM": "DATA_COLLECT HANDOFF_PENDING CLOSED",
    "HANDOFF_PENDING": "HUMAN",
    "HUMAN": "CLOSED",
}

CUSTOMER_MESSAGES = """
SELECT m.provider_id, reply.id::text,
       s.handed_off_at IS NOT NULL OR reply.needs_attention,
       concat_ws('/', m.handled_by, s.state, reply.status)
FROM conversations_message m
JOIN conversations_session s ON s.id = m.session_id
LEFT JOIN conversations_message reply ON reply.turn = m.turn AND reply.author = 'bot'
WHERE m.author = 'customer'
"""
# A takeover also cancels the queued reply of a session that has just ended. That customer is with
# a person, in the next session.
TAKEN_OVER_LATER = """
SELECT m.provider_id
FROM conversations_message m
JOIN conversations_session s ON s.id = m.session_id AND s.handed_off_at IS NULL
JOIN conversations_message reply ON reply.turn = m.turn AND reply.status = 'cancelled'
WHERE m.author = 'customer' AND EXISTS (
  SELECT FROM conversations_session later
  WHERE later.contact_id = m.contact_id AND later.handed_off_at >= reply.created_at)
"""
SAC_WITH_A_PERSON = """
SELECT CASE kind WHEN 'SAC_QUESTION_DRAFT' THEN 'question-' ELSE 'thread-' END || external_id
FROM sac_draft WHERE status IN ('pending', 'unknown')
UNION SELECT 'claim-' || external_id FROM sac_claim
"""
SAC_STORED = """
SELECT 'question-' || external_id FROM sac_question
UNION SELECT 'thread-' || pack_id FROM sac_thread
UNION SELECT 'claim-' || external_id FROM sac_claim
"""
UNKNOWN = """
SELECT (SELECT count(*) FROM conversations_message WHERE status = 'unknown')
     + (SELECT count(*) FROM sac_draft WHERE status = 'unknown')
     + (SELECT count(*) FROM sac_claimaction WHERE status = 'unknown')
"""


@dataclass(frozen=True)
class Ledgers:
    acknowledged: dict[str, float]
    delivered: list[Delivery]
    market_writes: Counter[str]
    operator_replies: list[str]


@dataclass(frozen=True)
class Verdict:
    violations: dict[str, list[str]]  # each must be empty
    longest_wait: float
    unknown_sends: int
    taken_over_later: int


def judge(database_url: str, ledgers: Ledgers) -> Verdict:
    with psycopg.connect(database_url) as database:

        def rows(query: str) -> list[Any]:
            return database.execute(query).fetchall()

        def names(query: str) -> set[str]:
            return {str(name) for (name,) in rows(query)}

        inbound = rows(CUSTOMER_MESSAGES)
        fate = {name: story for name, _, _, story in inbound}
        stored = fate.keys() | names(SAC_STORED)
        references = {delivery.reference for delivery in ledgers.delivered}
        attended = {name for name, reply, person, _ in inbound if person or reply in references}
        taken_over_later = names(TAKEN_OVER_LATER)
        attended |= taken_over_later | names(SAC_WITH_A_PERSON) | set(ledgers.market_writes)
        accounted = {delivery.text for delivery in ledgers.delivered}
        accounted |= names("SELECT text FROM conversations_message WHERE needs_attention")
        events = {name for name in ledgers.acknowledged if not name.startswith("status-")}
        handled = rows("SELECT name, min(at) FROM witness_handled GROUP BY name")
        violations = {
            "acknowledged messages lost": [
                *(events - stored),
                *(set(ledgers.operator_replies) - accounted),
            ],
            "sends doubled": _doubled(ledgers),
            "bot sends begun after a takeover": [
                *names("SELECT message_id FROM witness_send WHERE after_takeover")
            ],
            "illegal transitions": [
                f"{source}>{target}"
                for source, target in rows("SELECT source, target FROM witness_edge")
                if target not in LEGAL.get(source, "").split()
            ],
            "customers with neither a reply nor a person": [
                f"{name}({fate.get(name, '')})" for name in events - attended
            ],
        }
        waits = [at.timestamp() - ledgers.acknowledged[n] for n, at in handled if n in events]
        unknown = rows(UNKNOWN)[0][0]
        return Verdict(violations, max(waits, default=0), unknown, len(taken_over_later))


def _doubled(ledgers: Ledgers) -> list[str]:
    """A reply that names what it answers is known by its text, any other by its reference."""
    sends = Counter(d.text if "Resposta " in d.text else d.reference for d in ledgers.delivered)
    return [name for name, times in (sends + ledgers.market_writes).items() if times > 1]
