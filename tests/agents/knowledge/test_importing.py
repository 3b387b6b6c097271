from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from agents.knowledge.search import find
from agents.models.knowledge import Document, Passage
from tests.agents.knowledge.files import pdf


@pytest.fixture
def folder(db, tmp_path, settings):
    settings.MEDIA_ROOT = tmp_path / "media"
    (folder := tmp_path / "manuais").mkdir()
    return folder


def run(*arguments):
    said = StringIO()
    call_command("import_knowledge", *map(str, arguments), stdout=said, stderr=said)
    return said.getvalue()


def texts(question, internal=False):
    return [found.text for found in find(question, internal=internal)]


def stored_files(folder):
    return [path for path in (folder.parent / "media").rglob("*") if path.is_file()]


def test_it_reads_a_folder_to_any_depth_and_names_what_it_skips(folder):
    (folder / "rh").mkdir()
    (folder / "rh" / "Férias.PDF").write_bytes(pdf(["Capa"], ["O recesso acontece em julho."]))
    (folder / "frete.txt").write_text("O frete é grátis.")
    for name in ("~$frete.docx", ".DS_Store", "logo.png"):
        (folder / name).write_bytes(b"\0")

    said = run(folder, folder / "frete.txt")

    found = find("recesso", internal=False)[0]
    assert (found.source, found.page) == ("Férias.PDF", 2)
    assert Document.objects.count() == 2
    assert "logo.png" in said
    assert "DS_Store" not in said


def test_the_same_name_replaces_and_leaves_nothing_behind(folder):
    for name, month in (("Férias.txt", "janeiro"), ("ferias.TXT", "julho")):
        (folder / name).write_text(f"O recesso é em {month}.")
        run(folder / name)

    assert texts("recesso") == ["O recesso é em julho."]
    assert Document.objects.count() == Passage.objects.count() == len(stored_files(folder)) == 1


def test_one_bad_file_changes_nothing_and_each_is_named(folder):
    (folder / "a.txt").write_text("O recesso é em janeiro.")
    run(folder)
    (folder / "a.txt").write_text("O recesso é em julho.")
    (folder / "scan.pdf").write_bytes(pdf([]))

    with pytest.raises(CommandError, match=r"(?s)scan\.pdf: .*OCR.*absent\.md: "):
        run(folder, folder / "absent.md")

    assert texts("recesso") == ["O recesso é em janeiro."]
    assert Document.objects.count() == Passage.objects.count() == len(stored_files(folder)) == 1


def test_it_refuses_an_empty_folder_and_two_files_of_one_name(folder):
    with pytest.raises(CommandError, match="PDF"):
        run(folder)
    for name in ("2025", "2026"):
        (folder / name).mkdir()
        (folder / name / "tabela.txt").write_text(name)
    with pytest.raises(CommandError, match=r"2025.tabela\.txt.*2026.tabela\.txt"):
        run(folder)


def test_a_forgotten_option_does_not_make_an_internal_document_public(folder):
    (folder / "margens.txt").write_text("A margem é de dez por cento.")
    run(folder, "--internal")
    (folder / "margens.txt").write_text("A margem é de doze por cento.")
    run(folder)

    assert texts("margem") == []
    assert texts("margem", internal=True) == ["A margem é de doze por cento."]
