import re
from pathlib import Path
from pkgutil import resolve_name

import pytest
from django.core.management import call_command, get_commands, load_command_class

from agents.codes import CODES, GlobalCode
from agents.profile import current_profile
from conversations.states import LEGAL_TRANSITIONS
from core.reasons import HandoffReason

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs" / "reference" / "state-machine.md").read_text(encoding="utf-8")
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]
PACKAGES = "agents|backoffice|benchmarks|config|conversations|core|demo|handoff|sac|tests"
FENCED = re.compile(r"```.*?```", re.DOTALL)


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def code(page):
    """Each line of the page's code blocks, and each inline span."""
    blocks = "\n".join(FENCED.findall(page.read_text("utf-8")))
    return [*blocks.splitlines(), *re.findall(r"`([^`]+)`", prose(page))]


def in_code(pattern):
    found = [(page.name, re.findall(pattern, line)) for page in PAGES for line in code(page)]
    matches = [(name, match) for name, matches in found for match in matches]
    assert matches
    return matches


def links(page):
    for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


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


def test_links_lead_to_a_file_and_its_heading():
    broken = [
        (page.name, target.name, anchor)
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_index_lists_every_page():
    index = DOCS / "README.md"
    listed = {target for target, _ in links(index)}
    assert set(DOCS.rglob("*.md")) - listed == {index}


def test_source_paths_exist():
    paths = in_code(rf"(?<![\w/.-])(?:{PACKAGES}|bin|deploy|docs|templates)/[\w./-]+")
    api_routes = ("api.md", "sac/")  # they begin like the package's paths
    sources = [(page, path) for page, path in paths if (page, path[:4]) != api_routes]
    assert [(page, path) for page, path in sources if not (ROOT / path).exists()] == []


def test_dotted_names_can_be_imported():
    # Event types, such as sac.send_failed, look the same but have only two parts.
    for _, name in in_code(rf"(?<![\w/.-])(?:{PACKAGES})(?:\.\w+){{2,}}"):
        resolve_name(name)


def test_commands_and_their_options_exist():
    commands = get_commands()
    for page, (name, rest) in in_code(r"(?:(?<![\w/])balcao|manage\.py) ([a-z_]+)([^#|;&)]*)"):
        assert name in commands, page
        if name == "demo":  # loads only under its own settings
            continue
        usage = load_command_class(commands[name], name).create_parser("balcao", name).format_help()
        option = r"(?<![\w-])--?[a-z][\w-]*"
        assert set(re.findall(option, rest)) <= set(re.findall(option, usage)), (page, name)


def test_every_command_of_the_product_is_listed():
    table = (DOCS / "setup" / "running.md").read_text("utf-8").split("## Commands")[1]
    ours = {name for name, app in get_commands().items() if re.fullmatch(PACKAGES, app)}
    assert ours - set(re.findall(r"`(\w+)", table.split("\n## ")[0])) == set()


@pytest.mark.parametrize("name", ["first-hour.md", "primeira-hora.md"])
def test_the_first_hours_files_import_as_they_are(db, tmp_path, name):
    catalog = tmp_path / "catalogo.csv"
    page = (DOCS / "setup" / name).read_text("utf-8")
    catalog.write_text(page.split("```csv\n")[1].split("```")[0], "utf-8")
    call_command("import_company", str(DOCS / "setup" / "company.yaml"))
    call_command("import_catalog", str(catalog))
    names = [service.name for service in current_profile().services]
    assert names == ["Orçamento", "Cartão de visita", "Banner"]
