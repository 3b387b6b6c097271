"""Prints a run's figures, and says whether it passed."""

from collections import Counter

from benchmarks.faults.judging import attendance, coverage, verdict
from benchmarks.faults.judging.records import Records
from benchmarks.faults.world import World

RESUME_SECONDS = 60
FULL_RUN = 700  # events; from here on, every feature must have been at work
UNKNOWN_SENDS = ("conversations_message", "sac_draft", "sac_claimaction")


def report(records: Records, world: World, faults: Counter[str], events: int) -> bool:
    _print_traffic(world, faults)
    exercised = coverage.exercised(records, world, faults)
    print("\nExercised:")
    for feature, times in exercised.items():
        print(f"{times:6} {feature}")

    violations = verdict.violations(records, world)
    print("\nEach must be 0:")
    for promise, cases in violations.items():
        print(f"{len(cases):6} {promise} {' '.join(sorted(cases)[:5])}".rstrip())

    unknown = sum(records.count(f"{table} WHERE status = 'unknown'") for table in UNKNOWN_SENDS)
    later = len(records.names(attendance.TAKEN_OVER_LATER))
    wait = attendance.longest_wait(records, world)
    print(f"\n{unknown:6} sends ended as unknown")
    print(f"{later:6} messages met a person in their next session, not a reply")
    print(f"{wait:6.1f} s at most from acknowledgement to a reply or a person")

    missed = [promise for promise, cases in violations.items() if cases]
    if wait > RESUME_SECONDS:
        missed.append(f"a wait over {RESUME_SECONDS} s")
    if not world.whatsapp.delivered:
        missed.append("nothing was sent")
    if events >= FULL_RUN:
        missed += [f"no {feature}" for feature, times in exercised.items() if not times]
    print(f"MISSED: {'; '.join(missed)}." if missed else "The promises held.")
    return not missed


def _print_traffic(world: World, faults: Counter[str]) -> None:
    events = attendance.events(world)
    messages = sum(name.startswith("C") for name in events)
    sends = len(world.whatsapp.delivered) + world.market.writes.total()
    print(f"Acknowledged: {messages} customer messages, {len(events) - messages} SAC events")
    print(f"Operator actions: {world.staff.actions}")
    print(f"Faults: {faults.total()} {dict(faults)}")
    print(f"Provider mishaps: {dict(world.weather.counts)}")
    print(f"Duplicate webhooks: {world.courier.duplicates}")
    print(f"Sends that reached a provider: {sends}")
