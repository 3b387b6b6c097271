"""Recall and false alarms of the compliance check: `python -m tests.sac.compliance_figures`."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from sac.compliance import violations

SETS = sorted((Path(__file__).parent / "sentences").glob("*.yaml"))


@dataclass
class Figures:
    offending: list[str]
    allowed: list[str]
    missed: list[str]
    false_alarms: list[str]


def labelled(path):
    """The sentences of a set, by label."""
    blocks = yaml.safe_load(path.read_text(encoding="utf-8"))
    return {label: block.splitlines() for label, block in blocks.items()}


def measure(path):
    sentences = labelled(path)
    allowed = sentences.pop("allowed")
    offending = [sentence for group in sentences.values() for sentence in group]
    missed = [sentence for sentence in offending if not violations(sentence)]
    return Figures(offending, allowed, missed, list(filter(violations, allowed)))


def main():
    for path in SETS:
        figures = measure(path)
        caught = len(figures.offending) - len(figures.missed)
        print(
            f"{path.stem}: recall {caught}/{len(figures.offending)}, "
            f"false alarms {len(figures.false_alarms)}/{len(figures.allowed)}"
        )
        for sentence in figures.missed:
            print(f"  missed: {sentence}")
        for sentence in figures.false_alarms:
            print(f"  false alarm: {sentence}")


if __name__ == "__main__":
    main()
