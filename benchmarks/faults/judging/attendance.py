"""Whether all that the product acknowledged was kept and dealt with, and how soon."""

from typing import NamedTuple

from benchmarks.faults.judging.records import Records
from benchmarks.faults.world import World

CUSTOMER_MESSAGES = """
SELECT m.provider_id, reply.id::text,
       s.handed_off_at IS NOT NULL OR reply.needs_attention,
       concat_ws('/', m.handled_by, s.state, reply.status)
FROM conversations_message m
JOIN conversations_session s ON s.id = m.session_id
LEFT JOIN conversations_message reply ON reply.turn = m.turn AND reply.author = 'bot'
WHERE m.author = 'customer'
"""
OBEYED = """
SELECT m.provider_id
FROM conversations_message m
JOIN conversations_session s ON s.id = m.session_id
JOIN conversations_contact c ON c.id = m.contact_id
WHERE (m.text = 'PARE' AND c.opted_out = 'all') OR m.text = s.rating::text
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
SHOWN_OR_STOPPED = """
SELECT m.text FROM conversations_message m JOIN conversations_contact c ON c.id = m.contact_id
WHERE m.needs_attention OR (m.error_code = 'opted_out' AND c.opted_out <> '')
"""


class Wait(NamedTuple):
    seconds: float
    name: str  # the message's
    since: float


def lost(records: Records, world: World) -> list[str]:
    stored = records.names("SELECT provider_id FROM conversations_message")
    stored |= records.names(SAC_STORED)
    accounted = {delivery.text for delivery in world.whatsapp.delivered}
    accounted |= records.names(SHOWN_OR_STOPPED)
    accepted = {*world.staff.replies, *world.announcer.accepted}
    return [*(events(world) - stored), *(accepted - accounted)]


def unattended(records: Records, world: World) -> list[str]:
    inbound = records.rows(CUSTOMER_MESSAGES)
    fate = {name: story for name, _, _, story in inbound}
    references = {delivery.reference for delivery in world.whatsapp.delivered}
    attended = {name for name, reply, person, _ in inbound if person or reply in references}
    attended |= set(world.market.writes)
    for query in (OBEYED, TAKEN_OVER_LATER, SAC_WITH_A_PERSON):
        attended |= records.names(query)
    return [f"{name}({fate.get(name, '')})" for name in events(world) - attended]


def waits(records: Records, world: World) -> list[Wait]:
    """From each acknowledgement to a reply or a person, shortest first."""
    acknowledged = world.courier.acknowledged
    handled = records.rows("SELECT name, min(at) FROM witness_handled GROUP BY name")
    return sorted(
        Wait(at.timestamp() - acknowledged[name], name, acknowledged[name])
        for name, at in handled
        if name in acknowledged
    )


def events(world: World) -> set[str]:
    """Those that someone must deal with."""
    return {name for name in list(world.courier.acknowledged) if not name.startswith("status-")}
