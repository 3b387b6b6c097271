"""A quote on paper. Customers read it, so it is in Portuguese."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from io import BytesIO
from typing import Any
from xml.sax.saxutils import escape

from agents.prices import wording
from agents.prices.quotes import Quote, QuoteLine
from agents.pricing import Pricing, basis_text, quantity_text, reais

_FIRST_PICTURE = "\u231a"  # the standard fonts would print an emoji as a black box
_INK, _MUTED, _RULE, _ACCENT = "#142122", "#58696a", "#c9d2d2", "#0f766e"


@dataclass(frozen=True)
class Sheet:
    company: str
    customer: str
    reference: str
    day: date
    quote: Quote
    details: Sequence[str]  # for each line, its parameters

    @property
    def file_name(self) -> str:
        return f"orcamento-{self.reference}.pdf"


def render(sheet: Sheet) -> bytes:
    # Imported here: only the process that makes a PDF pays for it.
    from reportlab.lib.pagesizes import A4
    from reportlab.platypus import SimpleDocTemplate, Spacer, Table

    title, file = f"Orçamento {sheet.reference}", BytesIO()
    document = SimpleDocTemplate(
        file, pagesize=A4, leftMargin=48, rightMargin=48, topMargin=48, title=title, lang="pt-BR"
    )
    document.author = sheet.company
    rows, last_line = _rows(sheet), len(sheet.quote.lines)
    table = Table(
        rows,
        colWidths=[(document.width - 12) * share for share in (0.44, 0.17, 0.21, 0.18)],
        repeatRows=1,
        splitInRow=1,
        style=[
            ("VALIGN", (0, 0), (-1, -1), "TOP"),
            ("TOPPADDING", (0, 0), (-1, -1), 6),
            ("BOTTOMPADDING", (0, 0), (-1, -1), 6),
            ("LEFTPADDING", (0, 0), (0, -1), 0),
            ("RIGHTPADDING", (-1, 0), (-1, -1), 0),
            ("LINEBELOW", (0, 0), (-1, last_line), 0.5, _RULE),
        ],
    )

    def footer(canvas: Any, _document: Any) -> None:
        canvas.setFont("Helvetica", 8)
        canvas.setFillColor(_MUTED)
        canvas.drawRightString(A4[0] - 54, 40, f"{title} · página {canvas.getPageNumber()}")

    heading = [
        _text(sheet.company, size=18, bold=True, colour=_ACCENT),
        _text(f"{title} · {sheet.day:%d/%m/%Y}", colour=_MUTED),
        Spacer(0, 12),
        _text(f"Cliente: {sheet.customer}" if sheet.customer else ""),
        Spacer(0, 18),
    ]
    document.build([*heading, table], onFirstPage=footer, onLaterPages=footer)
    return file.getvalue()


def _rows(sheet: Sheet) -> list[list[Any]]:
    quote, headings = sheet.quote, ("Item", "Quantidade", "Preço", "Valor")
    rows = [[_text(h, size=9, colour=_MUTED, right=h != "Item") for h in headings]]
    for line, details in zip(quote.lines, sheet.details, strict=True):
        about = [_text(line.name, bold=True), _text(details, size=9, colour=_MUTED)]
        figures = (_quantity(line), _price(line), wording.line_amount(line))
        rows.append([about, *(_text(figure, right=True) for figure in figures)])
    sums = [(wording.adjustment_label(a), wording.adjustment_amount(a)) for a in quote.adjustments]
    if sums and quote.subtotal is not None:
        sums.insert(0, ("Subtotal", reais(quote.subtotal)))
    rows += [[_text(label), "", "", _text(amount, right=True)] for label, amount in sums]
    total = wording.TO_BE_QUOTED if quote.total is None else reais(quote.total)
    return [*rows, [_text("Total", bold=True), "", "", _text(total, bold=True, right=True)]]


def _quantity(line: QuoteLine) -> str:
    return "" if line.quantity is None else f"{quantity_text(line.quantity)} {line.unit}"


def _price(line: QuoteLine) -> str:
    if line.price is None:
        return ""
    return reais(line.price) + basis_text(Pricing(line.price, line.per, line.unit))


def _text(
    text: str, *, size: int = 10, bold: bool = False, colour: str = _INK, right: bool = False
) -> Any:
    from reportlab.lib.colors import HexColor
    from reportlab.lib.styles import ParagraphStyle
    from reportlab.platypus import Paragraph

    style = ParagraphStyle(
        "text",
        fontName="Helvetica-Bold" if bold else "Helvetica",
        fontSize=size,
        leading=size * 1.35,
        textColor=HexColor(colour),
        alignment=2 if right else 0,
    )
    letters = " ".join(unicodedata.normalize("NFC", text).split())
    printable = "".join(_in_font(c) for c in letters if c < _FIRST_PICTURE and c.isprintable())
    return Paragraph(escape(printable), style)


def _in_font(character: str) -> str:
    """The standard fonts have Western Europe's accents and dashes; others would be black boxes."""
    if character.encode("cp1252", "ignore"):
        return character
    if unicodedata.category(character) == "Pd":
        return "-"
    return unicodedata.normalize("NFD", character)[0] if character.isalpha() else character
