"""The catalog, or an empty template, as a workbook. Importing it back changes nothing."""

import io
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from backoffice.catalog.columns import HEADERS, LAYOUT
from backoffice.catalog.headers import written_header
from backoffice.catalog.stored import Values, cells_of
from backoffice.tables.cells import tidy

_WIDTHS = (22, 30, 45, 24, 18, 28, 70, 8, 20, 12, 14, 10, 24, 14)
# On a sheet of its own, so that no example becomes an item.
_GUIDE = [
    ["Coluna", "Como preencher", "Exemplo"],
    ["O código", "Opcional. Identifica o item: não o altere depois.", "cartao"],
    ["O nome", "Obrigatório. Uma linha para cada item.", "Cartão de visita"],
    ["A descrição", "O que o bot pode contar sobre o item.", "Impressão frente e verso."],
    ["O preço", "Como o cliente deve ler. Um número sozinho vale em reais.", "R$ 45,00 o cento"],
    ["O prazo", "Sempre com a unidade.", "3 dias úteis"],
    ["Os outros nomes", "Como os clientes o chamam, separados por |.", "cartãozinho | cartões"],
    [
        "As perguntas",
        "Uma por linha da célula (Alt+Enter), com as opções entre colchetes. Se houver uma "
        "{chave} no fim, mantenha-a: é o nome com que a resposta é guardada.",
        "Qual papel? [fosco | kraft]\nQuantos cartões?",
    ],
    ["Se está ativo", "Escreva sim ou não.", "sim"],
    ["A categoria", "Opcional. Ajuda o bot e a equipe a achar o item.", "Impressos"],
    ["A unidade", "Em que o item é medido ou contado.", "m²"],
    ["A quantidade por preço", "Quantas unidades o preço compra, se for mais de uma.", "1000"],
    ["O múltiplo", "De quanto em quanto se vende. 0,01 aceita frações.", "500"],
    ["As faixas de preço", "Uma por linha: a partir de que quantidade, e o preço.", "5000: 74,90"],
    ["O valor para orçamentos", "Só quando o preço é uma frase, com a qual não há como somar.", ""],
    ["Outras colunas", "Ficam guardadas para a equipe. O bot só lê as que você marcar.", "Estoque"],
]


def export_catalog(services: Iterable[Values], extras: Sequence[str] = ()) -> bytes:
    """Rows are written as they come, so the catalog is never held whole."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, NamedStyle, PatternFill

    header = [*HEADERS.values(), *map(written_header, extras)]
    rows = (
        [*cells_of(item).values(), *(tidy(item["extras"].get(name, "")) for name in extras)]
        for item in services
    )
    book = Workbook(write_only=True)
    alignment = Alignment(wrap_text=True, vertical="top")
    book.add_named_style(
        NamedStyle("text", Font(name="Calibri", size=11), number_format="@", alignment=alignment)
    )
    white, teal = Font(bold=True, color="FFFFFF"), PatternFill("solid", "0F766E")
    book.add_named_style(NamedStyle("header", white, teal, number_format="@", alignment=alignment))
    _fill(book.create_sheet(LAYOUT.title), chain([header], rows), _WIDTHS + (18,) * len(extras))
    _fill(book.create_sheet(LAYOUT.guide), _GUIDE, (26, 70, 35))
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _fill(sheet: Any, rows: Iterable[list[str]], widths: tuple[int, ...]) -> None:
    from openpyxl.utils import get_column_letter

    for column, width in enumerate(widths, 1):
        dimension = sheet.column_dimensions[get_column_letter(column)]
        dimension.width, dimension.number_format = width, "@"  # a typed 007 or 3-5 stays so
    sheet.freeze_panes = "A2"
    for number, row in enumerate(rows):
        style = "text" if number else "header"
        sheet.append([_cell(sheet, text, style) if text else None for text in row])


def _cell(sheet: Any, text: str, style: str) -> Any:
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet, text)
    cell.data_type, cell.style = "s", style  # so that "=1+1" is never a formula
    return cell
