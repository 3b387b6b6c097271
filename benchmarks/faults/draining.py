"""Waiting for the product to finish its work, once the storm is over."""

import time

import psycopg

from benchmarks.faults.providers.courier import Courier

DRAIN_SECONDS = 300

# Polling and reminders aside, a product with nothing left to do has none of these.
UNFINISHED = """
SELECT (SELECT count(*) FROM conversations_webhookitem WHERE status = 'pending')
     + (SELECT count(*) FROM core_job WHERE status = 'pending' AND kind NOT LIKE 'sac.poll%')
     + (SELECT count(*) FROM conversations_message
        WHERE handled_by = 'pending' OR status IN ('queued', 'sending')
           OR (status = 'unknown' AND NOT escalated))
"""
# The product looks for an unconfirmed send to Mercado Livre for minutes. Whatever was going to land
# has landed by now, so those minutes are skipped.
SKIP_AHEAD = (
    *(
        f"""UPDATE {table} SET send_began_at = send_began_at - interval '10 minutes'
        WHERE id IN (SELECT id FROM {table} WHERE status = '{status}'
                     AND send_began_at < now() - interval '20 seconds' FOR UPDATE SKIP LOCKED)"""
        for table, status in (("sac_draft", "sending"), ("sac_question", "answering"))
    ),
    """UPDATE core_job SET run_at = now()
    WHERE id IN (SELECT id FROM core_job WHERE status = 'pending' AND run_at > now()
                 AND kind LIKE 'sac.%' AND kind NOT LIKE 'sac.poll%' FOR UPDATE SKIP LOCKED)""",
)


def drain(database_url: str, courier: Courier) -> None:
    """Whatever is left after `DRAIN_SECONDS` counts against the product."""
    deadline = time.monotonic() + DRAIN_SECONDS
    with psycopg.connect(database_url, autocommit=True) as database:
        while time.monotonic() < deadline:
            time.sleep(1)
            if courier.is_idle() and database.execute(UNFINISHED).fetchall() == [(0,)]:
                return
            for statement in SKIP_AHEAD:
                database.execute(statement)
