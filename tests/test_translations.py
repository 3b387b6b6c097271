import re
import shutil
import subprocess
import sys
from pathlib import Path

import polib
import pytest

from tests.support.servers import require

ROOT = Path(__file__).resolve().parent.parent
CATALOG = Path("config/locale/pt_BR/LC_MESSAGES/django.po")
PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[.\d]*[sdfr]|\{\w*(?:[!:][^{}]*)?\}")


@pytest.fixture(scope="module")
def entries():
    entries = [entry for entry in polib.pofile(ROOT / CATALOG) if not entry.obsolete]
    assert entries
    return entries


def placeholders(text):
    return sorted(found for found in PLACEHOLDER.findall(text) if found != "%%")


def identity(entry):
    return entry.msgctxt or "", entry.msgid, entry.msgid_plural


def translations(entries):
    return {identity(entry): entry.msgstr_plural or entry.msgstr for entry in entries}


def pairs(entry):
    if entry.msgid_plural:
        return [(entry.msgid, entry.msgstr_plural[0]), (entry.msgid_plural, entry.msgstr_plural[1])]
    return [(entry.msgid, entry.msgstr)]


def test_it_translates_every_entry(entries):
    assert [entry.msgid for entry in entries if not entry.translated()] == []


def test_it_keeps_every_placeholder(entries):
    mismatched = [
        (source, translation)
        for entry in entries
        for source, translation in pairs(entry)
        if translation and placeholders(source) != placeholders(translation)
    ]
    assert mismatched == []


def test_it_ships_the_catalog_compiled(entries):
    compiled = polib.mofile(str(ROOT / CATALOG.with_suffix(".mo")))
    translated = [entry for entry in entries if entry.translated()]
    assert translations(compiled) == translations(translated), "Run compilemessages"


def test_it_has_an_entry_for_every_string_in_the_source(entries, tmp_path):
    require(shutil.which("xgettext"), "gettext is not installed")
    # makemessages writes beside the source, so it runs on a copy.
    skip = shutil.ignore_patterns("__pycache__", "*.po", "*.mo")
    packages = [path.parent for path in ROOT.glob("*/__init__.py") if path.parent.name != "tests"]
    for folder in [*packages, ROOT / "templates"]:
        shutil.copytree(folder, tmp_path / folder.name, ignore=skip)
    command = [sys.executable, "-m", "django", "makemessages", "--locale=pt_BR"]
    subprocess.run([*command, "--settings=config.settings"], cwd=tmp_path, check=True)

    in_source = set(map(identity, polib.pofile(tmp_path / CATALOG)))
    assert in_source
    assert in_source - set(map(identity, entries)) == set(), "Run makemessages"
