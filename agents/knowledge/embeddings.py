"""Search by meaning, with an embedding model. Internal documents are never sent to it."""

import heapq
import time
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import openai
from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from django.db.models import QuerySet

from agents.briefing import Completion
from agents.llm import calling
from agents.llm.responses import CallFailed, status_failure
from agents.models.knowledge import Document, VectorBlock
from core import outbox
from core.errors import TemporaryFailure

if TYPE_CHECKING:
    from numpy.typing import NDArray

TASK = "embedding"
EMBED = "knowledge.embed"
BLOCK = 32  # passages in a request, and in a row
BLOCKS_IN_A_JOB = 10
BLOCK_SECONDS, QUESTION_SECONDS, SCAN_SECONDS = 60, 2, 1
REST_SECONDS = 60  # after a failure, so that each turn does not wait for it again
NEAREST = 20
LEAST_SIMILARITY = 0.3

_RESTING = "knowledge.embeddings.resting"


def nearest(question: str) -> dict[int, float]:
    """Passages' keys and their cosines with the question. Empty if off, or if the model fails."""
    if not settings.EMBEDDING_MODEL or cache.get(_RESTING):
        return {}
    blocks = VectorBlock.objects.filter(document__in=_public(), model=settings.EMBEDDING_MODEL)
    if not blocks.exists():
        return {}
    try:
        (asked,) = _embed([question], QUESTION_SECONDS)
    except TemporaryFailure:
        cache.set(_RESTING, True, REST_SECONDS)
        return {}
    import numpy as np  # most installations never need its memory

    best: list[tuple[float, int]] = []
    deadline = time.monotonic() + SCAN_SECONDS
    for keys, stored in blocks.order_by("-pk").values_list("passage_ids", "vectors").iterator(20):
        vectors = np.frombuffer(stored, np.int8).reshape(len(keys), -1).astype(np.float32)
        if vectors.shape[1] == len(asked):  # or the server has another model under that name
            cosines = vectors @ asked / np.linalg.norm(vectors, axis=1)
            best = heapq.nlargest(NEAREST, [*best, *zip(cosines.tolist(), keys, strict=True)])
        if time.monotonic() > deadline:
            break
    return {key: cosine for cosine, key in best if cosine >= LEAST_SIMILARITY}


def queue_missing() -> None:
    """For new documents, and for all of them when the model is set or changed."""
    if not (model := settings.EMBEDDING_MODEL):
        return
    missing = _public().exclude(embedded_with=model)
    for key in list(missing.values_list("pk", flat=True)):
        with transaction.atomic():
            if missing.filter(pk=key).update(embedded_with=model):
                outbox.enqueue(EMBED, provider=TASK, document_id=key)


def embed_document(document_id: int) -> None:
    """Some blocks, and a job for the rest, so that a large document holds no thread for long."""
    model, wanted = settings.EMBEDDING_MODEL, _public().filter(pk=document_id)
    if not model:
        wanted.update(embedded_with="")
        return
    VectorBlock.objects.filter(document=document_id).exclude(model=model).delete()
    for _ in range(BLOCKS_IN_A_JOB):
        if not (document := wanted.first()):  # each time: it may have become internal
            return
        start = BLOCK * document.vectors.filter(model=model).count()
        passages = document.passages.filter(position__gte=start).order_by("position")[:BLOCK]
        if not (rows := list(passages.values_list("pk", "heading", "text"))):
            return
        vectors = _embed([f"{heading}\n{text}".strip() for _, heading, text in rows], BLOCK_SECONDS)
        scaled = (127 * vectors / abs(vectors).max(axis=1, keepdims=True)).round().astype("int8")
        block = {"passage_ids": [row[0] for row in rows], "vectors": scaled.tobytes()}
        with transaction.atomic():
            if wanted.select_for_update().first():
                document.vectors.get_or_create(model=model, start=start, defaults=block)
    outbox.enqueue(EMBED, provider=TASK, document_id=document_id)


def _public() -> QuerySet[Document]:
    return Document.objects.filter(status=Document.Status.READY, internal=False)


@lru_cache(maxsize=1)
def _client(base_url: str, api_key: str) -> openai.OpenAI:
    return calling.new_client(base_url, api_key)


def _embed(texts: list[str], timeout: float) -> "NDArray[Any]":
    """A row of length 1 for each text."""
    import numpy as np

    call = Completion(TASK, settings.EMBEDDING_MODEL)
    answers = []

    def request(deadline: float) -> Completion:
        try:
            answer = _client(settings.OPENAI_BASE_URL, settings.OPENAI_API_KEY).embeddings.create(
                model=call.model,
                input=texts,
                encoding_format="float",
                extra_headers={"X-Balcao-Task": TASK},
                timeout=calling.seconds_left(deadline),
            )
        except openai.APIStatusError as error:
            detail = f"HTTP {error.status_code}. Check BALCAO_EMBEDDING_MODEL and OPENAI_API_KEY."
            raise CallFailed(detail, temporary=status_failure(error).temporary) from None
        rows = sorted(answer.data, key=lambda row: row.index or 0)  # Gemini leaves 0 out
        vectors = np.array([row.embedding for row in rows], np.float32)
        lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
        if len(vectors) != len(texts) or not (np.isfinite(lengths).all() and lengths.all()):
            raise CallFailed("HTTP 200 without an embedding for each text.")
        answers.append(vectors / lengths)
        return call

    if (result := calling.within(timeout, call, request, backoffs=[])).failure:
        raise TemporaryFailure(TASK, result.detail)
    vectors: NDArray[Any] = answers[0]
    return vectors
