import pytest

from core.text import decode

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp850"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text",
    [
        "",
        "A=1\n",
        "Nome;Preço\r\nCartão;90,00\r\n",
        "Nome;Telefone\r\nJoão Araújo;41999990000\r\nLúcia Gonçalves;41999990001\r\n",
    ],
)
def test_it_reads_short_files_as_windows_saves_them(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_it_reads_an_accent_that_comes_only_at_the_end(encoding):
    text = "Ana Silva;41999990000\n" * 20_000 + "João Conceição;41999990001\n"
    assert decode(text.encode(encoding)).endswith("João Conceição;41999990001\n")
