"""What a message has beside its text, as bracketed Portuguese notes for the agents."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

DELETED = "[mensagem apagada]"
LONGEST_NOTE = 500
LONGEST_PART = 200
_PARENTHESES = str.maketrans("[]", "()")


def note(label: str, parts: Iterable[object] = ()) -> str:
    """One bounded line, which the sender's words cannot close early."""
    content = "; ".join(" ".join(str(part).split())[:LONGEST_PART] for part in parts if part)
    content = content[:LONGEST_NOTE].translate(_PARENTHESES)
    return f"[{label}: {content}]" if content else f"[{label}]"


def contents(details: Mapping[str, Any]) -> list[str]:
    """What can be read of a location, a contact card, an order or a document."""
    place = details.get("location", {})
    return [
        place.get("name", ""),
        place.get("address", ""),
        *(f"{c.get('name', '')} {c.get('phone', '')}" for c in details.get("contacts", ())),
        *map(_order_line, details.get("order", ())),
        details.get("file_name", ""),
    ]


def context(details: Mapping[str, Any]) -> Iterator[str]:
    if ad := details.get("referral"):
        yield note("veio de um anúncio", [ad.get("title"), ad.get("body")])
    if product := details.get("product"):
        yield note("sobre o item do catálogo", [product])
    if quoted := details.get("quoted"):
        yield note("em resposta a", [quoted])
    if details.get("forwarded"):
        yield note("encaminhada")
    if details.get("edit_unreadable"):
        yield note("editada depois, e o novo texto não pôde ser lido")
    elif earlier := details.get("earlier_texts"):
        yield note("editada; o texto anterior era", earlier[-1:])
    if form := details.get("form"):
        yield note("formulário", (f"{name} = {value}" for name, value in form.items()))


def _order_line(item: Mapping[str, str]) -> str:
    # No price: it is the sender's word, and the catalog has the company's.
    return f"{item.get('quantity') or 1} x {item.get('product', '')}"
