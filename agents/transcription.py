"""Speech to text."""

import mimetypes
from contextlib import ExitStack
from dataclasses import replace

import openai
from django.conf import settings

from agents import calling
from agents.briefing import Completion
from agents.llm_responses import CallFailed, status_failure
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
    call = Completion(TASK, settings.TRANSCRIPTION_MODEL)
    extension = _EXTENSIONS.get(mime_type) or mimetypes.guess_extension(mime_type) or ".ogg"

    def request(deadline: float) -> Completion:
        # A client for each try: some servers leave a connection broken after audio they refuse.
        client = calling.new_client(settings.OPENAI_BASE_URL, settings.OPENAI_API_KEY)
        text = _post(clients.enter_context(client), (f"audio{extension}", audio), deadline)
        return replace(call, output=storable(text).strip()[:MAX_CHARACTERS])

    with ExitStack() as clients:  # closing one also ends a request that has outlived the deadline
        return calling.within(timeout, call, request, backoffs=[RETRY_SECONDS])


def _post(client: openai.OpenAI, file: tuple[str, bytes], deadline: float) -> str:
    try:
        answer = client.audio.transcriptions.create(
            model=settings.TRANSCRIPTION_MODEL,
            file=file,
            language="pt",
            extra_headers={"X-Balcao-Task": TASK},
            timeout=calling.seconds_left(deadline),
        )
    except openai.APIStatusError as error:
        failure = status_failure(error)
        raise CallFailed(
            f"HTTP {error.status_code}. Check BALCAO_TRANSCRIPTION_MODEL and OPENAI_API_KEY.",
            temporary=failure.temporary,
            retry_after=failure.retry_after,
        ) from None
    if not isinstance(text := getattr(answer, "text", None), str):
        raise CallFailed("HTTP 200 without a transcript.")
    return text
