import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from backoffice.company_file.reading import MAX_BYTES


def refusal(file):
    with translation.override("en"), pytest.raises(CommandError) as raised:
        call_command("import_company", str(file))
    return str(raised.value)


def test_it_refuses_aliases_that_multiply(db, tmp_path):
    levels = (f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 40)}]\n" for n in range(1, 7))
    (file := tmp_path / "company.yaml").write_text("a0: &a0 vip\n" + "".join(levels))

    assert "repeat too much" in refusal(file)


def test_it_refuses_a_file_that_is_too_large(db, tmp_path):
    with (file := tmp_path / "company.yaml").open("wb") as opened:
        opened.truncate(MAX_BYTES + 1)

    assert "larger than 100 MB" in refusal(file)
