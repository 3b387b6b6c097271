"""How often each feature was really at work: a promise that nothing tried proves nothing."""

from collections import Counter

from benchmarks.faults.chaos import KILL_IMPORT, KILL_READER
from benchmarks.faults.judging.records import Records
from benchmarks.faults.orders import totals_in
from benchmarks.faults.providers.model import FALLBACK
from benchmarks.faults.providers.whatsapp import Kind
from benchmarks.faults.world import World


def exercised(records: Records, world: World, faults: Counter[str]) -> dict[str, int]:
    delivered = list(world.whatsapp.delivered)
    kinds = Counter(delivery.kind for delivery in delivered)
    staff, api, model = world.staff.counts, world.announcer.counts, world.model.counts

    def sessions(condition: str) -> int:
        return records.count(f"conversations_session WHERE {condition}")

    return {
        "assignments in turn": records.count(
            "conversations_transition WHERE cause = 'assignment' AND user_id IS NULL"
        ),
        "neglected conversations passed on": records.count("witness_owner WHERE neglected"),
        "breaks from availability": staff["break"],
        "takeovers lost to a colleague": staff["lost race"],
        "transfers to a colleague": staff["transfer"],
        "transfers to a department": sessions("outcome = 'transferred'"),
        "returns to the bot": sessions("outcome = 'returned'"),
        "queue notices": kinds[Kind.QUEUE_NOTICE],
        "nudges": kinds[Kind.NUDGE],
        "rating requests": kinds[Kind.RATING_REQUEST],
        "ratings": sessions("rating IS NOT NULL"),
        "API notices": kinds[Kind.NOTICE],
        "API offers": kinds[Kind.OFFER],
        "API requests repeated under one key": api["repeat"],
        "opt-outs": records.count("conversations_contact WHERE opted_out <> ''"),
        "API requests refused after an opt-out": api["opted_out"],
        "lookups that reached the model": model["own record"],
        "lookups answered badly": world.erp.counts.total() - world.erp.counts["right"],
        "answers by the fallback model": model[FALLBACK],
        "totals that reached a customer": sum(bool(totals_in(d.text)) for d in delivered),
        "wrong totals stated by the model": model["wrong total"],
        "prompts with passages": model["passages"],
        "documents whose reading was killed": faults[KILL_IMPORT] + faults[KILL_READER],
        "documents read again after a kill": records.count("witness_document WHERE attempts > 1"),
        "second readings of a Mercado Livre answer": model["sac_check"],
        "Mercado Livre sends that landed late": world.market.late,
    }
