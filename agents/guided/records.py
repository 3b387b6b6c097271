"""A lookup's fields as lines that a customer can read."""

import re
from collections.abc import Iterator, Mapping

from core.text import fold

_ISO_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:T00:00:00(?:\.0+)?)?")


def readable(shown: object, description: str) -> str:
    """Systems name fields without accents, and the lookup's description often has them."""
    accented = {fold(word): word.lower() for word in re.findall(r"\w+", description)}
    records = shown if isinstance(shown, list) else [shown]
    return "\n\n".join("\n".join(_lines(record, accented)) for record in records)


def _lines(record: object, accented: Mapping[str, str]) -> Iterator[str]:
    if not isinstance(record, dict):
        yield f"• {_value(record, accented)}"
        return
    for path, value in record.items():
        yield f"• {_label(path, accented)}: {_value(value, accented)}"


def _label(path: str, accented: Mapping[str, str]) -> str:
    """ "entrega.previsao" reads "Entrega, previsão"."""
    path = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"[\[{(].*?[\]})]", "", path)).lower()
    steps = (re.findall(r"[^\W_]+", step) for step in path.split("."))
    return ", ".join(
        " ".join(accented.get(w, w) for w in step) for step in steps if step
    ).capitalize()


def _value(value: object, accented: Mapping[str, str]) -> str:
    if isinstance(value, dict):
        return ", ".join(
            f"{_label(k, accented).lower()}: {_value(v, accented)}" for k, v in value.items()
        )
    if isinstance(value, list):
        return "; ".join(_value(entry, accented) for entry in value)
    if isinstance(value, bool):
        return "sim" if value else "não"
    if isinstance(value, float):
        return str(value).removesuffix(".0").replace(".", ",")
    text = "—" if value is None else " ".join(str(value).split())
    return "/".join(reversed(date.groups())) if (date := _ISO_DATE.fullmatch(text)) else text
