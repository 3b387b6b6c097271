"""A larger company: a catalog of 600 items, and a manual of 40 pages."""

import json
from itertools import cycle, islice, product
from textwrap import shorten

from benchmarks.knowledge import prose
from tests.support.product import Product

ITEMS = 600
PAGES = 40
_KINDS = ("Panfleto", "Banner", "Adesivo", "Envelope", "Etiqueta", "Pasta", "Cartaz", "Convite")
_PAPERS = ("couché", "reciclado", "kraft", "sulfite", "vergê")
# Generated words alone would match no message, and the search would seem to cost nothing.
_TOPICS = {
    "Orçamentos": "Um orçamento vale por dez dias, e pode reunir vários itens.",
    "Lojas": "Quem compra para a sua loja pode retirar o pedido ou recebê-lo em partes.",
    "Trocas": "A troca de uma peça com defeito é gratuita.",
    "Arquivos": "A arte deve chegar em PDF, com as fontes convertidas.",
    "Pagamento": "Aceitamos Pix e boleto.",
}


def add_catalog(installation: Product) -> None:
    """With the company file's one service, they come to `ITEMS`."""
    rows = ["Código;Nome;Descrição;Preço;Prazo"]
    for number, (size, kind, paper) in enumerate(product(range(10, 25), _KINDS, _PAPERS)):
        name, description = f"{kind} {paper} {size} cm", f"Impressão colorida em papel {paper}"
        rows.append(f"G{number:03};{name};{description};{20 + number % 80},50;3 dias úteis")
    (installation.folder / "items.csv").write_text("\n".join(rows[:ITEMS]), "utf-8")
    installation.run("import_catalog", "items.csv")


def add_manual(installation: Product) -> None:
    """As a document or, in a version that has none, as an article for each page."""
    pages = _pages()
    if "import_knowledge" in installation.run("help"):
        command, name = "import_knowledge", "manual.md"
        text = "\n\n".join(f"## {title}\n{page}" for title, page in pages.items())
    else:
        command, name = "import_company", "manual.yaml"
        articles = [
            {"code": f"p{number}", "title": title, "content": page}
            for number, (title, page) in enumerate(pages.items())
        ]
        text = json.dumps({"knowledge": articles}, ensure_ascii=False)
    (installation.folder / name).write_text(text, "utf-8")
    installation.run(command, name)


def _pages() -> dict[str, str]:
    paragraphs = (line for line in prose.manual(0).splitlines() if line.endswith("."))
    return {
        f"{topic}, página {number}": shorten(
            " ".join([sentence, *islice(paragraphs, 4)]), prose.PAGE, placeholder="."
        )
        for number, (topic, sentence) in enumerate(islice(cycle(_TOPICS.items()), PAGES), 1)
    }
