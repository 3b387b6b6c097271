"""This app's jobs and periodic work."""

from datetime import datetime, timedelta

from agents.knowledge import embeddings, storing, uploads
from core import outbox
from core.work import ticks


@outbox.handler(
    uploads.READ,
    give_up_after=uploads.PATIENCE,
    longest_retry=timedelta(seconds=4),
    on_failure=uploads.give_up,
    retriable=False,
    safe_after_restore=True,
)
def read_document(document_id: int) -> None:
    uploads.read_upload(document_id)


@outbox.handler(storing.PURGE, safe_after_restore=True)
def purge_document(document_id: int) -> None:
    storing.purge(document_id)


@outbox.handler(embeddings.EMBED, safe_after_restore=True)
def embed_document(document_id: int) -> None:
    embeddings.embed_document(document_id)


@ticks.every_tick("agents.knowledge")
def tend_documents(now: datetime) -> None:
    uploads.refuse_abandoned(now)
    embeddings.queue_missing()
