"""A model's Markdown as WhatsApp's formatting. Pure.

This is no Markdown parser: `*x*` is already WhatsApp's bold, and what is not recognised must reach
the customer exactly as it was written. No pattern scans past its next delimiter, so time is linear.
"""

import re
from collections.abc import Iterator
from itertools import zip_longest

_FENCE = re.compile(r"\s*+(`{3,}+|~{3,}+) ?[\w+#.-]*+\s*+")
_RULE = re.compile(r"\s*+([-*_=])(?:\s*+\1){2,}+\s*+")
_HEADING = re.compile(r" {0,3}#{1,6}\s++(.+)")
_CLOSING_HASHES = re.compile(r" #++$")
_BOLD = re.compile(r"\*(?!\s)([^*]++)\*")
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_DASHES = re.compile(r":?-++:?")

_VERBATIM = re.compile(
    r"""(?P<code>```[^`]++```|`[^`]++`)
    | !?\[(?P<label>[^\[\]]*+)\]\((?P<target>(?:[^\s()]|\([^\s()]*+\))++)(?:\s++"[^"]*+")?\)
    | <(?P<bracketed>https?://[^\s<>]++)>
    | (?P<url>(?:https?://|www\.)(?:(?!\*\*)\S)++)
    | (?<![\w.+-])[\w.+-]++@[\w.-]++""",
    re.VERBOSE,
)
_HELD = "\0"  # stands for a verbatim span while the marks around it change
_EMPHASIS = [
    # A dot or a dash after the stars is a masked number: ***.456.***-**
    (re.compile(r"(?<![\w*])\*{3}(?![\s.-])([^*]++)(?<!\s)\*{3}"), r"*_\1_*"),
    (re.compile(r"(?<![\w*])\*\*(?![\s*.])((?:(?!\*\*).)++)(?<!\s)\*\*"), r"*\1*"),
    (re.compile(r"(?<![\w\0])__(?![\s_])((?:(?!__).)++)(?<!\s)__(?!\.?\w)"), r"*\1*"),
    (re.compile(r"(?<!~)~~(?![\s~])((?:(?!~~).)++)(?<!\s)~~"), r"~\1~"),
]


def to_whatsapp(text: str) -> str:
    """A text that would be left empty, such as a lone rule, stays as it is."""
    lines = text.replace(_HELD, "").replace("\r\n", "\n").split("\n")
    return "\n".join(_converted(lines)).strip() or text.strip()


def _converted(lines: list[str]) -> Iterator[str]:
    fence, at = "", 0
    while at < len(lines):
        line, at = lines[at], at + 1
        if fence:
            closes = line.strip().startswith(fence) and not line.strip().strip(fence[0])
            fence = "" if closes else fence
            yield "```" if closes else line
        elif opening := _FENCE.fullmatch(line):
            fence = opening[1]
            yield "```"
        elif _RULE.fullmatch(line):
            # One blank line takes the place of the rule and of those around it.
            if at == 1 or lines[at - 2].strip():
                yield ""
            while at < len(lines) and not lines[at].strip():
                at += 1
        elif heading := _HEADING.fullmatch(line):
            yield _inline(_CLOSING_HASHES.sub("", heading[1].rstrip()).rstrip(), bold=True)
        elif "|" in line and at < len(lines) and _is_table_rule(lines[at]):
            end = at + 1
            while end < len(lines) and "|" in lines[end]:
                end += 1
            yield from _table(line, lines[at + 1 : end])
            at = end
        else:
            yield _inline(line)


def _inline(line: str, *, bold: bool = False) -> str:
    held: list[str] = []

    def hold(found: re.Match[str]) -> str:
        before, span, after = _verbatim(found)
        held.append(span)
        return f"{before}{_HELD}{after}"

    line = _VERBATIM.sub(hold, line)
    for pattern, replacement in _EMPHASIS:
        line = pattern.sub(replacement, line)
    if bold and (plain := _BOLD.sub(r"\1", line)):  # bold cannot nest
        line = f"*{plain}*"
    return "".join(a + b for a, b in zip_longest(line.split(_HELD), held, fillvalue=""))


def _verbatim(found: re.Match[str]) -> tuple[str, str, str]:
    """The span that must not change, with the ordinary text before and after it."""
    if target := found["target"]:
        label, target = found["label"].strip(), target.strip("<>")
        address = target.removeprefix("mailto:").removeprefix("tel:")
        return ("" if label in ("", target, address) else f"{label}: "), address, ""
    if url := found["url"]:
        bare = url.rstrip("*_~.,;:!?)")
        return "", bare, url[len(bare) :]
    return "", found["bracketed"] or found[0], ""


def _cells(row: str) -> list[str]:
    inner = row.strip().removeprefix("|").removesuffix("|")
    return [cell.strip().replace("\\|", "|") for cell in _CELL_EDGE.split(inner)]


def _is_table_rule(line: str) -> bool:
    return "|" in line and all(_DASHES.fullmatch(cell) for cell in _cells(line))


def _table(header: str, rows: list[str]) -> Iterator[str]:
    """A phone has no room for columns: the titles in bold, then a list item for each row."""
    if titles := _joined(header):
        yield _inline(titles, bold=True)
    yield from (f"- {_inline(cells)}" for row in rows if (cells := _joined(row)))


def _joined(row: str) -> str:
    cells = _cells(row)
    return " · ".join(cell or "—" for cell in cells) if any(cells) else ""
