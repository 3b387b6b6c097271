import re
from pathlib import Path

from agents.codes import CODES, GlobalCode
from conversations.states import LEGAL_TRANSITIONS
from core.reasons import HandoffReason

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs" / "state-machine.md").read_text(encoding="utf-8")


def test_the_diagram_shows_the_legal_edges():
    edges = {
        (source, target) for source, targets in LEGAL_TRANSITIONS.items() for target in targets
    }
    assert set(re.findall(r"(\w+) --> (\w+)", PAGE)) == edges


def test_the_table_lists_the_action_codes():
    codes = {
        ("all" if isinstance(code, GlobalCode) else agent, str(code.value), code.name)
        for agent, table in CODES.items()
        for code in table
    }
    assert set(re.findall(r"^\| (\w+) \| (\d+) \| `(\w+)`", PAGE, re.MULTILINE)) == codes


def test_the_table_lists_the_handoff_reasons():
    section = PAGE.split("## Handoff reasons")[1].split("## ")[0]
    cells = " ".join(re.findall(r"^\| (`.*?) \|", section, re.MULTILINE))
    assert set(re.findall(r"`(\w+)`", cells)) == set(HandoffReason.values)


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!https?:|#)([\w./-]+\.\w+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
