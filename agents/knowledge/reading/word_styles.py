"""What a Word file says indirectly: formatting through styles, and the numbers of lists."""

import re
from collections import defaultdict

from lxml.etree import _Element as Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_ROMAN = (("C", 100), ("XC", 90), ("L", 50), ("XL", 40), ("X", 10), ("IX", 9), ("V", 5), ("IV", 4))

Format = dict[str, str]


def own_format(element: Element | None) -> Format:
    """The settings in a properties element, by name. One with no value is a switch, and on."""
    if element is None:
        return {}
    settings = [*element.iterchildren(f"{W}*"), *element.iterfind(f"{W}numPr/*")]
    return {setting.tag.removeprefix(W): setting.get(f"{W}val", "1") for setting in settings}


def is_on(settings: Format, name: str) -> bool:
    return settings.get(name, "0") not in ("0", "false", "off")


def style_formats(styles: Element) -> dict[str, Format]:
    """Each style's settings, with those that it inherits."""
    by_id = {style.get(f"{W}styleId", ""): style for style in styles.iter(f"{W}style")}
    formats = {}
    for name, style in by_id.items():
        chain = [style]
        while (parent := by_id.get(own_format(chain[-1]).get("basedOn", "?"))) is not None:
            if parent in chain or len(chain) > 20:
                break
            chain.append(parent)
        settings: Format = {}
        for link in reversed(chain):
            settings |= own_format(link.find(f"{W}pPr")) | own_format(link.find(f"{W}rPr"))
        formats[name] = settings | {"name": own_format(style).get("name", "").lower()}
        if style.get(f"{W}type") == "paragraph" and style.get(f"{W}default") == "1":
            formats[""] = formats[name]
    return formats


class Numbering:
    """Counts list items as Word does, since a contract's text refers to "clause 4.2"."""

    def __init__(self, definitions: Element | None) -> None:
        self._levels: dict[str, list[Format]] = {}
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)
        if definitions is None:
            return
        shapes = {
            shape.get(f"{W}abstractNumId"): [own_format(level) for level in shape.iter(f"{W}lvl")]
            for shape in definitions.iter(f"{W}abstractNum")
        }
        for use in definitions.iter(f"{W}num"):
            shape = own_format(use).get("abstractNumId")
            self._levels[use.get(f"{W}numId", "")] = shapes.get(shape, [])

    def next_marker(self, settings: Format) -> str:
        name, depth = settings.get("numId", "0"), int(settings.get("ilvl", 0))
        levels = self._levels.get(name, [])
        if not 0 <= depth < len(levels):
            return "" if name == "0" else "• "
        if levels[depth].get("numFmt") == "bullet":
            return "• "
        counts = self._counts[name] = {d: n for d, n in self._counts[name].items() if d <= depth}
        counts[depth] = counts.get(depth, -1) + 1

        def spelled(placeholder: re.Match[str]) -> str:
            index = min(int(placeholder[1]) - 1, depth)
            number = int(levels[index].get("start", 1)) + counts.get(index, 0)
            return _spell(number, levels[index].get("numFmt", ""))

        return re.sub(r"%([1-9])", spelled, levels[depth].get("lvlText", "")) + " "


def _spell(number: int, kind: str) -> str:
    if kind.endswith("Letter") and 0 < number <= 26:
        text = chr(ord("A") + number - 1)
    elif kind.endswith("Roman") and 0 < number < 400:
        text = ""
        for letters, value in (*_ROMAN, ("I", 1)):
            times, number = divmod(number, value)
            text += letters * times
    else:
        return f"{number}º" if kind == "ordinal" else str(number)
    return text.lower() if kind.startswith("lower") else text
