"""Documents made as companies' programs make them."""

import io

import pytest
from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

from agents.knowledge.reading import read_document
from core.errors import Invalid


def read(name, content, **options):
    data = content.encode() if isinstance(content, str) else content
    return read_document(name, io.BytesIO(data), **options)


def sections(name, content):
    return [(passage.heading, passage.text) for passage in read(name, content).passages]


def refusal(name, content):
    with pytest.raises(Invalid) as caught:
        read(name, content)
    assert caught.value.detail
    return caught.value.code


def pdf(*pages, **options):
    """Each page is a function that draws on it, or its lines."""
    canvas = Canvas(file := io.BytesIO(), pagesize=A4, **options)
    for page in pages:
        if callable(page):
            page(canvas)
        else:
            write(canvas, page)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def write(canvas, lines, x=72, y=700):
    for index, line in enumerate(lines):
        canvas.drawString(x, y - 14 * index, line)
