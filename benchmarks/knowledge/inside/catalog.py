"""How the catalog's search grows with the catalog."""

import json
import random
import statistics
import time

from agents.catalog import search
from backoffice.catalog.importing import import_catalog
from backoffice.catalog.table import read_catalog

SIZES = (5_000, 50_000)
_KINDS = "Caixa Fita Saco Envelope Etiqueta Bobina Parafuso Luva Tubo Cabo Pote Copo Sacola Tampa"
_MATERIALS = "papelão plástico kraft alumínio vidro nylon borracha madeira algodão acrílico"
_TRAITS = "reforçado transparente branco preto azul térmico adesivo dobrável redondo industrial"
QUERIES = (
    "caixa",
    "caixa de papelão",
    "quanto custa a fita de nylon transparente?",
    "envelpe craft branco",
    "parafuso alumínio 120mm",
    "P4321",
    "vocês vendem guarda-chuva?",
    "etiq",
)


def spreadsheet(size: int) -> bytes:
    """Few distinct words, so that each matches more items as the catalog grows."""
    chance = random.Random(1)
    rows = ["Código;Nome;Categoria;Preço;Custo"]
    for number in range(size):
        kind, material, trait = (chance.choice(w.split()) for w in (_KINDS, _MATERIALS, _TRAITS))
        name = f"{kind} de {material} {trait} {chance.randrange(10, 999)}mm"
        rows.append(f"P{number};{name};{kind}s;{chance.randrange(1, 500)},90;0,50")
    return "\n".join(rows).encode()


def search_milliseconds(sizes: tuple[int, ...] = SIZES, rounds: int = 15) -> dict[int, float]:
    """For each size, imported in turn: the mean over `QUERIES` of each one's median time."""
    figures = {}
    for size in sorted(sizes):
        import_catalog(read_catalog(spreadsheet(size)), actor=None, deactivate_missing=False)
        medians = [statistics.median(_time(text) for _ in range(rounds)) for text in QUERIES]
        figures[size] = statistics.mean(medians)
    return figures


def _time(text: str) -> float:
    start = time.perf_counter()
    search(text)
    return (time.perf_counter() - start) * 1000


if __name__ == "__main__":
    print(json.dumps(list(search_milliseconds().values())))
