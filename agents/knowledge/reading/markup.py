"""Saved web pages, and Markdown by way of the HTML that it stands for."""

import re
from collections.abc import Iterator

from lxml import etree
from lxml.etree import _Element as Element
from markdown_it import MarkdownIt

from agents.knowledge.reading.blocks import Block, Content, apparent_level, clean
from agents.knowledge.reading.limits import check_length, damaged
from agents.knowledge.reading.tables import MAX_SPAN, table_lines

_LEVELS = {"h1": 1, "h2": 2, "h3": 3, "h4": 4, "h5": 5, "h6": 6, "summary": 7, "dt": 7}
_BLOCK = re.compile(
    "h[1-6r]|p|div|[uod]l|li|d[td]|t[rdh]|table|caption|section|article|main|aside|header|footer"
    "|details|summary|blockquote|pre|figure|figcaption|address|form|fieldset|center|body"
)
# <del> and <s> are there for the old price that a shop shows crossed out.
_UNREAD_TAG = re.compile(
    "head|script|style|noscript|template|nav|svg|iframe|object|select|textarea|dialog|del|s|strike"
)
_UNREAD_ROLES = {"navigation", "banner", "contentinfo", "search", "dialog", "menu", "menubar"}
_UNREAD_NAME = re.compile(
    r"navbar|nav|(main|site)-(menu|nav)|breadcrumbs?|cookies?-(banner|notice|consent|bar)"
    r"|sr-only|visually-hidden|screen-reader-text"
)
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_ANSWER_NAME = re.compile(r"accordion|collaps|faq|answer|resposta|tab-?pane|toggle")
_FRONT_MATTER = re.compile(r"\A---\r?\n\w+:.*?\n---\r?\n", re.DOTALL)


def read_markdown(text: str) -> Content:
    check_length(len(text))
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return read_html(parser.render(_FRONT_MATTER.sub("", text)))


def read_html(text: str) -> Content:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    root = etree.fromstring(text.encode(errors="replace"), parser)
    if root is None:
        return Content([])
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise damaged()  # the parser gave up, and the rest of the page would be missing
    title = root.findtext("head/title", "")
    _drop_unread(root)
    try:
        blocks = list(_blocks(root))
    except RecursionError:
        raise damaged() from None
    tops = [block.text for block in blocks if block.level == 1]
    return Content(blocks, tops[0] if len(tops) == 1 else title.strip())


def _drop_unread(root: Element) -> None:
    controlled = {element.get("aria-controls") for element in root.iterfind(".//*[@aria-controls]")}
    for element in root.findall(".//*"):
        if element.tag != "body" and _is_unread(element, controlled):
            element.tag = "unread"
    etree.strip_elements(root, "unread", with_tail=False)


def _is_unread(element: Element, controlled: set[str | None]) -> bool:
    if _UNREAD_TAG.fullmatch(element.tag) or element.get("role") in _UNREAD_ROLES:
        return True
    if element.tag in ("header", "footer"):
        if next(element.iterancestors("article", "main", "section"), None) is not None:
            return False
        return element.find(".//h1") is None
    names = f"{element.get('class', '')} {element.get('id', '')}".lower().split()
    if any(map(_UNREAD_NAME.fullmatch, names)):
        return True
    hidden = (
        element.get("hidden") is not None
        or element.get("aria-hidden") == "true"
        or _HIDING_STYLE.search(element.get("style", ""))
        or ({"hidden", "d-none"} & set(names) and not re.search(r":|d-\w\w-", " ".join(names)))
    )
    # A folded answer or a closed tab is one click away, so it is part of the page.
    folded = element.get("id", "") in controlled or any(map(_ANSWER_NAME.search, names))
    return bool(hidden) and not folded


def _blocks(element: Element) -> Iterator[Block]:
    if element.tag in _LEVELS:
        yield Block(_text(element), _LEVELS[element.tag])
    elif element.tag == "table" and element.find(".//table") is None and not _has_headings(element):
        yield from _table(element)
    else:
        marker = _marker(element)
        runs: list[tuple[str, bool]] = []
        for part in [*_flow(element, bold=False), None]:
            if isinstance(part, tuple):
                runs.append(part)
                continue
            if text := clean("".join(words for words, _ in runs)):
                bold = all(bold for words, bold in runs if words.strip())
                level = apparent_level(text, bold=True) if bold and not marker else None
                yield Block(marker + text, level)
                marker = ""
            runs = []
            for block in () if part is None else _blocks(part):
                yield Block(marker + block.text, block.level)
                marker = ""


def _flow(element: Element, *, bold: bool) -> Iterator[tuple[str, bool] | Element | None]:
    """Runs of text and whether they are bold, inner blocks, and None for a line's end."""
    yield element.text or "", bold
    for child in element.iterchildren("*"):
        if child.tag == "br":
            yield (" ", bold) if (child.tail or "").lstrip()[:1].islower() else None
        elif _BLOCK.fullmatch(child.tag):
            yield child
        else:
            yield from _flow(child, bold=bold or child.tag in ("b", "strong"))
        yield child.tail or "", bold


def _text(element: Element) -> str:
    parts = _flow(element, bold=False)
    return clean(
        "".join(
            part[0] if isinstance(part, tuple) else " " if part is None else f" {_text(part)} "
            for part in parts
        )
    )


def _marker(element: Element) -> str:
    if element.tag != "li":
        return ""
    parent, previous = element.getparent(), element.getprevious()
    if parent is None or parent.tag != "ol":
        return "• "
    number = _number(parent, "start") if previous is None else _number(previous, "value") + 1
    element.set("value", element.get("value", str(number)))
    return f"{_number(element, 'value')}. "


def _number(element: Element, attribute: str) -> int:
    value = element.get(attribute, "")
    return int(value) if value.isdecimal() and len(value) < 9 else 1


def _has_headings(table: Element) -> bool:
    """Such a table lays out a page, and holds no data."""
    return next(table.iter("h1", "h2", "h3"), None) is not None


def _table(table: Element) -> Iterator[Block]:
    yield from (Block(_text(caption)) for caption in table.iter("caption"))
    rows: list[list[str]] = []
    spanning: dict[int, list[str]] = {}  # by column, what cells above put in the rows to come
    for line in table.iter("tr"):
        cells = {column: texts.pop() for column, texts in spanning.items() if texts}
        column = 0
        for cell in line.iterchildren("td", "th"):
            text = _text(cell)
            for _ in range(min(_number(cell, "colspan"), MAX_SPAN)):
                while column in cells:
                    column += 1
                cells[column] = text
                spanning[column] = [text] * (min(_number(cell, "rowspan"), MAX_SPAN) - 1)
        rows.append([cells.get(column, "") for column in range(max(cells, default=-1) + 1)])
    first = table.find(".//tr")
    marked = first is not None and first.find("td") is None
    if not marked and all(line.find("th") is not None for line in table.iter("tr")):
        yield from (Block(": ".join(filter(None, row))) for row in rows)  # names down the side
    else:
        yield from map(Block, table_lines(rows, marked_header=marked))
