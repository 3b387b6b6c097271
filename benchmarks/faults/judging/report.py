"""Prints a run's figures, and says whether it passed."""

from collections import Counter

from benchmarks.faults.chaos import Chaos
from benchmarks.faults.judging import attendance, coverage, verdict
from benchmarks.faults.judging.records import Records
from benchmarks.faults.world import World

RESUME_SECONDS = 60
FULL_RUN = 700  # events; from here on, every feature must have been at work
UNKNOWN_SENDS = ("conversations_message", "sac_draft", "sac_claimaction")


def report(records: Records, world: World, chaos: Chaos, events: int) -> bool:
    _print_traffic(world, chaos.counts)
    exercised = coverage.exercised(records, world, chaos.counts)
    print("\nExercised:")
    for feature, times in exercised.items():
        print(f"{times:6} {feature}")

    violations = verdict.violations(records, world)
    print("\nEach must be 0:")
    for promise, cases in violations.items():
        print(f"{len(cases):6} {promise} {' '.join(sorted(cases)[:5])}".rstrip())

    unknown = sum(records.count(f"{table} WHERE status = 'unknown'") for table in UNKNOWN_SENDS)
    later = len(records.names(attendance.TAKEN_OVER_LATER))
    waits = attendance.waits(records, world)
    print(f"\n{unknown:6} sends ended as unknown")
    print(f"{later:6} messages met a person in their next session, not a reply")
    _print_waits(waits, chaos)

    missed = [promise for promise, cases in violations.items() if cases]
    if any(wait.seconds > RESUME_SECONDS for wait in waits):
        missed.append(f"a wait over {RESUME_SECONDS} s")
    if not world.whatsapp.delivered:
        missed.append("nothing was sent")
    if events >= FULL_RUN:
        missed += [f"no {feature}" for feature, times in exercised.items() if not times]
    print(f"MISSED: {'; '.join(missed)}." if missed else "The promises held.")
    return not missed


def _print_waits(waits: list[attendance.Wait], chaos: Chaos) -> None:
    if not waits:
        return
    median, p99 = (waits[int(len(waits) * share)].seconds for share in (0.5, 0.99))
    late = sum(wait.seconds > RESUME_SECONDS for wait in waits)
    print(f"\nFrom acknowledgement to a reply or a person: median {median:.1f} s, p99 {p99:.1f} s")
    print(f"{late:6} of {len(waits)} took over {RESUME_SECONDS} s. The longest:")
    for seconds, name, since in waits[:-4:-1]:
        faults = ", ".join(chaos.between(since, since + seconds)) or "no fault"
        print(f"{seconds:6.1f} s for {name}, through {faults}")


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
