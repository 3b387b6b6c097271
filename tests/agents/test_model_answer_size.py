import gzip
import json

import pytest

from agents.knowledge import embeddings
from agents.llm import calling, transcription
from core.errors import TemporaryFailure
from tests.support.knowledge import teach

GZIP = {"Content-Encoding": "gzip", "Content-Type": "application/json"}


def padded(answer, spaces):
    return gzip.compress(json.dumps(answer).encode() + b" " * spaces)


@pytest.mark.parametrize("status", [200, 400])
def test_it_stops_reading_a_transcript_or_an_error_past_the_limit(providers, settings, status):
    settings.TRANSCRIPTION_MODEL = "whisper"
    route = ("POST", "/model/audio/transcriptions")
    providers.on(*route, (status, padded({"text": "Olá"}, calling.MAX_ANSWER_BYTES), GZIP))
    providers.on(*route, (200, padded({"text": "Olá"}, 1000), GZIP), times=1)

    fits, huge = (transcription.transcribe(b"OggS", "audio/ogg", timeout=30) for _ in range(2))

    assert (fits.output, huge.detail) == ("Olá", "The response is too large.")


def test_it_stops_reading_embeddings_past_the_limit(db, providers, settings, tmp_path):
    settings.EMBEDDING_MODEL, settings.MEDIA_ROOT = "small", tmp_path
    answer = padded({"data": [{"index": 0, "embedding": [1.0]}]}, calling.MAX_ANSWER_BYTES)
    providers.on("POST", "/model/embeddings", (200, answer, GZIP))

    with pytest.raises(TemporaryFailure) as raised:
        embeddings.embed_document(teach("Aceitamos bichos.").pk)

    assert raised.value.detail == "The response is too large."
