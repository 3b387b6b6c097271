"""How often the answering sentence is found, on a data set in SQuAD's format."""

import json
import math
import re
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from zlib import crc32

import Stemmer
from django.conf import settings

from agents.knowledge import embeddings
from agents.knowledge.importing import import_files
from agents.knowledge.search import find
from agents.models.knowledge import Document, Passage
from core.fulltext.stems import STOP_WORDS, words

BUDGET = 4_000  # characters
Questions = list[tuple[str, str]]  # each with its answer, from the start of its sentence
Search = Callable[[str], list[str]]


def load(path: Path) -> Questions:
    questions, files = [], []
    for number, entry in enumerate(json.loads(path.read_bytes())["data"]):
        texts = [f"# {entry['title'].replace('_', ' ')}"]
        for paragraph in entry["paragraphs"]:
            texts.append(text := paragraph["context"])
            for asked in paragraph["qas"]:
                start, answer = (asked["answers"][0][key] for key in ("answer_start", "text"))
                opening = max(text.rfind(mark, 0, start) for mark in (". ", "; ", ": ")) + 1
                questions.append((asked["question"], text[opening : start + len(answer[:80])]))
        files.append(Path(f"doc{number:03}.md"))
        files[-1].write_text("\n\n".join(texts), encoding="utf-8")
    import_files(files, internal=False)
    return questions


def reworded(path: Path, originals: Questions) -> Questions:
    lines = (line.split(" ", 1) for line in path.read_text(encoding="utf-8").splitlines())
    return [(text, originals[int(place)][1]) for place, text in lines if place != "#"]


def plain_bm25() -> Search:
    """The baseline: the same passages, Snowball's stems and no stop words."""
    stemmer = Stemmer.Stemmer("portuguese")

    def terms(text: str) -> Counter[str]:
        said = re.findall(r"\w\w+", text.lower())
        return Counter(stemmer.stemWords([w for w in said if STOP_WORDS.isdisjoint(words(w))]))

    counts = {passage.text: terms(passage.text) for passage in Passage.objects.order_by("pk")}
    holders = Counter(term for held in counts.values() for term in held)
    usual = sum(held.total() for held in counts.values()) / len(counts)

    def score(asked: Counter[str], held: Counter[str]) -> float:
        damping = 1.5 * (0.25 + 0.75 * held.total() / usual)
        return sum(
            math.log((len(counts) + 1) / (holders[term] + 0.5)) / (1 + damping / held[term])
            for term in asked & held
        )

    def search(question: str) -> list[str]:
        asked = terms(question)
        return sorted(counts, key=lambda text: -score(asked, counts[text]))[:20]

    return search


def product(question: str) -> list[str]:
    return [found.text for found in find(question, internal=True, limit=20)]


def measure(questions: Questions, search: Search) -> dict[str, float]:
    given = [" ".join(search(question))[:BUDGET] for question, _ in questions]
    found = sum(
        " ".join(words(answer)) in " ".join(words(text))
        for (_, answer), text in zip(questions, given, strict=True)
    )
    return {"found": found / len(questions), "digest": crc32("".join(given).encode())}


def main(data: Path, rewordings: Path | None = None) -> None:
    sets = {"as written": load(data)}
    if rewordings:
        again = reworded(rewordings, sets["as written"])
        sets |= {"reworded, tuned on": again[::2], "reworded, held out": again[1::2]}
    if settings.EMBEDDING_MODEL:
        for document in Document.objects.all():
            for _ in range(0, document.passage_count, embeddings.BLOCK):
                embeddings.embed_document(document.pk)
    baseline = plain_bm25()
    figures = {
        name: measure(questions, product) | {"bm25": measure(questions, baseline)["found"]}
        for name, questions in sets.items()
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
