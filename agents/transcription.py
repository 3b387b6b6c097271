"""Speech to text: one deadline, one retry, and a result in place of any exception."""

import mimetypes
import threading
import time
from concurrent.futures import Future
from dataclasses import replace

import openai
from django.conf import settings

from agents.briefing import Completion
from agents.llm_responses import CallFailed, status_failure
from core.db import release_connection
from core.reasons import HandoffReason
from core.text import storable

TASK = "transcription"
RETRY_SECONDS = 0.25
MAX_CHARACTERS = 20_000
# OpenAI tells the format from the file's name, and refuses the system's names for these.
_EXTENSIONS = {"audio/ogg": ".ogg", "audio/opus": ".ogg", "audio/mp4": ".m4a", "audio/wav": ".wav"}


def is_configured() -> bool:
    return bool(settings.TRANSCRIPTION_MODEL)


def transcribe(audio: bytes, mime_type: str, *, timeout: float) -> Completion:
    """Never raises, and returns within `timeout` seconds, the retry included."""
    release_connection()
    started = time.monotonic()
    call = Completion(TASK, settings.TRANSCRIPTION_MODEL)
    extension = _EXTENSIONS.get(mime_type) or mimetypes.guess_extension(mime_type) or ".ogg"
    try:
        text = _post_with_retry((f"audio{extension}", audio), started + timeout)
        call = replace(call, output=storable(text).strip()[:MAX_CHARACTERS])
    except TimeoutError:
        detail = f"No answer within {timeout:g} s."
        call = replace(call, failure=HandoffReason.MODEL_TIMEOUT.value, detail=detail)
    except Exception as error:
        # Only our own words: another exception's message may quote the URL or the key.
        detail = str(error) if isinstance(error, CallFailed) else type(error).__name__
        call = replace(call, failure=HandoffReason.API_FAILURE.value, detail=detail)
    return replace(call, milliseconds=round((time.monotonic() - started) * 1000))


def _post_with_retry(file: tuple[str, bytes], deadline: float) -> str:
    try:
        return _post_before(deadline, file)
    except CallFailed as failure:
        pause = max(RETRY_SECONDS, failure.retry_after)
        if not failure.temporary or time.monotonic() + pause >= deadline:
            raise
        time.sleep(pause)
    return _post_before(deadline, file)


def _post_before(deadline: float, file: tuple[str, bytes]) -> str:
    """HTTP timeouts restart with every byte, so the deadline is kept from another thread."""
    result: Future[str] = Future()
    # A client of its own: some servers leave a connection broken after audio that they refuse.
    client = openai.OpenAI(
        base_url=settings.OPENAI_BASE_URL,
        api_key=settings.OPENAI_API_KEY or "no-key",
        max_retries=0,
        timeout=max(deadline - time.monotonic(), 0.001),
    )

    def run() -> None:
        try:
            result.set_result(_post(client, file))
        except Exception as error:
            result.set_exception(error)

    with client:
        threading.Thread(target=run, name="transcription", daemon=True).start()
        return result.result(timeout=deadline - time.monotonic())


def _post(client: openai.OpenAI, file: tuple[str, bytes]) -> str:
    try:
        answer = client.audio.transcriptions.create(
            model=settings.TRANSCRIPTION_MODEL,
            file=file,
            language="pt",
            extra_headers={"X-Balcao-Task": TASK},
        )
    except openai.APIStatusError as error:
        failure = status_failure(error)
        raise CallFailed(
            f"HTTP {error.status_code}. Check BALCAO_TRANSCRIPTION_MODEL and OPENAI_API_KEY.",
            temporary=failure.temporary,
            retry_after=failure.retry_after,
        ) from None
    except openai.APITimeoutError:
        raise TimeoutError from None
    except openai.APIConnectionError:
        raise CallFailed("The connection failed. Check OPENAI_BASE_URL.", temporary=True) from None
    if not isinstance(text := getattr(answer, "text", None), str):
        raise CallFailed("HTTP 200 without a transcript.")
    return text
