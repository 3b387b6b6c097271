"""The catalog, or an empty template, as a workbook. Importing it back changes nothing."""

import io
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from backoffice.catalog.columns import HEADERS
from backoffice.catalog.stored import Values, written
from backoffice.catalog.table import SHEET_TITLE

_WIDTHS = (22, 30, 45, 24, 18, 28, 70, 8)
# On a sheet of its own, so that no example becomes a service.
_GUIDE = [
    ["Coluna", "Como preencher", "Exemplo"],
    ["O código", "Opcional. Identifica o serviço: não o altere depois.", "cartao"],
    ["O nome", "Obrigatório. Uma linha para cada serviço.", "Cartão de visita"],
    ["A descrição", "O que o bot pode contar sobre o serviço.", "Impressão frente e verso."],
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
]


def export_catalog(services: list[Values]) -> bytes:
    rows = [[written(field, service[field]) for field in HEADERS] for service in services]
    book = Workbook()
    book.remove(book.worksheets[0])
    _fill(book.create_sheet(SHEET_TITLE), [list(HEADERS.values()), *rows], _WIDTHS)
    _fill(book.create_sheet("Como preencher"), _GUIDE, (18, 70, 35))
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _fill(sheet: Any, rows: list[list[str]], widths: tuple[int, ...]) -> None:
    for number, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            cell = sheet.cell(number, column, text)
            cell.data_type, cell.number_format = "s", "@"  # so that "=1+1" is never a formula
            cell.alignment = Alignment(wrap_text=True, vertical="top")
    for cell in sheet[1]:
        cell.font, cell.fill = Font(bold=True, color="FFFFFF"), PatternFill("solid", "0F766E")
    for column, width in enumerate(widths, 1):
        dimension = sheet.column_dimensions[get_column_letter(column)]
        dimension.width, dimension.number_format = width, "@"  # a typed 007 or 3-5 stays so
    sheet.freeze_panes = "A2"
