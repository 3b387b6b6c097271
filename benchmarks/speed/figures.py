"""Prints figures, and remembers the targets that were missed."""

missed: list[str] = []


def note(text: str) -> None:
    print(f"       {text}", flush=True)


def target(text: str, met: bool) -> None:
    print(f"{'ok' if met else 'MISSED':6} {text}", flush=True)
    if not met:
        missed.append(text)
