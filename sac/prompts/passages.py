from collections.abc import Sequence

from agents.knowledge.search import Found
from agents.prompts.markup import MAX_DATA, quote

MAX_TITLE = 100


def documents(passages: Sequence[Found]) -> str:
    """As data. That nothing was found is said too, so that the model does not fill the silence."""
    lines = [quote("trecho", f"[{p.title[:MAX_TITLE]}] {p.text}", MAX_DATA) for p in passages]
    return "\n".join(["<documentos>", *(lines or ["Nada foi encontrado."]), "</documentos>"])
