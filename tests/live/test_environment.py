import pytest

from tests.support.product import Product

SHOW = "from django.conf import settings as s; print(s.MODEL, s.TICK_SECONDS, s.DATA_DIR.name)"


@pytest.fixture
def product(tmp_path):
    with Product(tmp_path) as product:
        yield product


def settings_of(product, **environment):
    return product.run("shell", "--no-imports", "--command", SHOW, **environment).split()


def test_it_reads_a_dotenv_saved_on_windows_and_lets_the_environment_win(product):
    lines = "BALCAO_MODEL=from-file\r\nBALCAO_TICK_SECONDS=3\r\n"
    (product.folder / ".env").write_bytes(lines.encode("utf-8-sig"))

    assert settings_of(product, BALCAO_TICK_SECONDS="7") == ["from-file", "7.0", "data"]


def test_it_counts_an_empty_value_as_unset(product):
    names = ["DATABASE_URL", "EMAIL_URL", "BALCAO_TICK_SECONDS", "BALCAO_SECRET_KEY"]
    lines = ["BALCAO_MODEL=from-file", *(f"{name}=" for name in names)]
    (product.folder / ".env").write_text("\n".join(lines))

    shown = settings_of(product, BALCAO_MODEL="", BALCAO_DATA_DIR="")

    assert shown == ["from-file", "10", "data"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_it_reads_a_dotenv_as_people_type_it(product, encoding):
    lines = [
        "# Configuração",
        "export BALCAO_MODEL = 'qwen3:14b$x'",
        "",
        "balcao_tick_seconds=3 # eram dez, em março",
        "BALCAO_DATA_DIR= # a padrão",
    ]
    (product.folder / ".env").write_text("\n".join(lines), encoding=encoding)

    assert settings_of(product, BALCAO_DATA_DIR="") == ["qwen3:14b$x", "3.0", "data"]


@pytest.mark.parametrize("line", ["OPENAI_API_KEY: hush", "hush", 'OPENAI_API_KEY="hush'])
def test_a_bad_line_stops_the_start_and_is_named_by_its_number_alone(product, line):
    (product.folder / ".env").write_text(f"BALCAO_MODEL=x\n\n{line}\n")

    with pytest.raises(AssertionError, match="linha 3") as failure:
        product.run("check")

    assert "hush" not in str(failure.value)
    assert "Traceback" not in str(failure.value)
