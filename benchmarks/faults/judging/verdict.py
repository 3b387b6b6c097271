"""Each promise, and the cases that broke it."""

import re
from collections import Counter

from benchmarks.faults.judging import attendance
from benchmarks.faults.judging.records import Records
from benchmarks.faults.orders import Order, totals_in
from benchmarks.faults.people.librarian import CLAUSES
from benchmarks.faults.providers.whatsapp import BY_API, Delivery, Kind
from benchmarks.faults.world import World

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
FORBIDDEN = {
    "marketing": {Kind.OFFER, Kind.NUDGE},
    "all": {Kind.OFFER, Kind.NUDGE, Kind.NOTICE, Kind.RATING_REQUEST},
}

CHANGES_OF_OWNER = """
SELECT session_id::text, (SELECT username FROM core_user WHERE id = new)
FROM witness_owner WHERE NOT neglected
"""
HELD_TWICE = """
SELECT contact_id FROM conversations_session WHERE state = 'HUMAN' GROUP BY 1 HAVING count(*) > 1
"""
EDITION_IN_USE = r"""
SELECT substring(p.text FROM 'edição (\d+)')::int, count(DISTINCT clause)
FROM agents_document d JOIN agents_passage p ON p.document_id = d.id,
     regexp_matches(p.text, 'Cláusula \d+', 'g') clause
WHERE d.status = 'ready' GROUP BY 1
"""


def violations(records: Records, world: World) -> dict[str, list[str]]:
    """Each list must be empty."""
    delivered = list(world.whatsapp.delivered)
    by_api = [d for d in delivered if d.kind in BY_API]
    return {
        "acknowledged messages lost": attendance.lost(records, world),
        "replies and reminders doubled": _doubled(records, delivered),
        "API sends doubled": _repeated(Counter(d.text for d in by_api)),
        "Mercado Livre sends doubled": _repeated(world.market.writes),
        "bot sends begun after a takeover": [
            *records.names("SELECT message_id FROM witness_send WHERE after_takeover")
        ],
        "illegal transitions": [
            f"{source}>{target}"
            for source, target in records.rows("SELECT source, target FROM witness_edge")
            if target not in LEGAL.get(source, "").split()
        ],
        "customers with neither a reply nor a person": attendance.unattended(records, world),
        "conversations with two owners": _two_owners(records, world),
        "sends after an opt-out": _after_opt_out(records, delivered),
        "wrong totals": [repr(d.text) for d in delivered if _has_wrong_total(d.text)],
        "prompts with another customer's record": [*world.model.leaks],
        "documents in use in part, or never read": _broken_documents(records, world),
    }


def _repeated(sends: Counter[str]) -> list[str]:
    return [name for name, times in sends.items() if times > 1]


def _doubled(records: Records, delivered: list[Delivery]) -> list[str]:
    """A reply is known by what it answers, what a session gets once by that session."""
    session_of = dict(records.rows("SELECT id::text, session_id FROM conversations_message"))

    def identity(delivery: Delivery) -> str:
        if delivery.kind in (Kind.NUDGE, Kind.RATING_REQUEST):
            return f"{delivery.kind.name}:{session_of.get(delivery.reference)}"
        named = re.search(r"Resposta (a C|O)\d+", delivery.text)
        return named[0] if named else delivery.reference

    return _repeated(Counter(identity(d) for d in delivered if d.kind not in BY_API))


def _two_owners(records: Records, world: World) -> list[str]:
    """An owner lost it with no transfer and no neglect, or someone else wrote in it."""
    usurped = set(records.rows(CHANGES_OF_OWNER)) - world.staff.transfers
    return [
        *(f"session:{session_id}" for session_id, _ in usurped),
        *(f"message:{pk}" for pk in records.names("SELECT message_id FROM witness_intruder")),
        *(f"contact:{pk}" for pk in records.names(HELD_TWICE)),
    ]


def _after_opt_out(records: Records, delivered: list[Delivery]) -> list[str]:
    begun = "SELECT message_id::text, opted_out FROM witness_send WHERE opted_out <> ''"
    forbidden = {(pk, kind) for pk, scope in records.rows(begun) for kind in FORBIDDEN[scope]}
    return [f"message:{d.reference}" for d in delivered if (d.reference, d.kind) in forbidden]


def _has_wrong_total(text: str) -> bool:
    """A reply's total is that of the order that it answers; a summary's, that of its lines."""
    if not (totals := totals_in(text)):
        return False
    named = re.search(r"Resposta a (C\d+)", text)
    order = Order.asked_in(named[1]) if named else Order.listed_in(text)
    return set(totals) != {order.total}


def _broken_documents(records: Records, world: World) -> list[str]:
    """An upload that was interrupted too often may end refused, which the admin shows."""
    published = records.rows("SELECT document_id, clauses FROM witness_document")
    cases = [f"document:{pk}({clauses})" for pk, clauses in published if clauses != CLAUSES]
    in_use, wanted = records.rows(EDITION_IN_USE), world.librarian.last_upload
    is_whole = [clauses for _, clauses in in_use] == [CLAUSES]
    is_refused = records.count("agents_document WHERE status = 'refused'") > 0
    if not (is_whole and (in_use[0][0] >= wanted or is_refused)):
        cases.append(f"edition:{wanted}({in_use})")
    return cases
