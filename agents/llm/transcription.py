"""Speech to text."""

import re
from contextlib import ExitStack
from dataclasses import replace

import openai
from django.conf import settings

from agents.briefing import Completion
from agents.llm import calling
from agents.llm.responses import CallFailed, status_failure
from core.audio import Unconvertible, is_silent, to_mp3
from core.text import storable

TASK = "transcription"
RETRY_SECONDS = 0.25
MAX_CHARACTERS = 20_000
# What OpenAI takes, which it tells from the file's name. AAC, AMR and the rest go as MP3.
_EXTENSIONS = {
    "audio/ogg": ".ogg",
    "audio/opus": ".ogg",
    "audio/mpeg": ".mp3",
    "audio/mp4": ".m4a",
    "audio/wav": ".wav",
    "audio/webm": ".webm",
}

# For silence, a model writes the subtitles that it learned from.
# No customer says this, so it also goes when it follows real speech.
_AMARA = re.compile(r"(legendas?|subt[ií]t\w+)( \w+){1,5} amara\.org( community)?\W*", re.I)
# A customer might say one of these, but hardly that and nothing else.
_NAME = r"[A-ZÀ-Ý]\w+(?: (?:d[aeo]s? )?[A-ZÀ-Ý]\w+){1,4}"
_FILLER = re.compile(
    rf"(?i:(?:(?:transcrição|tradução|revisão) e )?legend(?:as?|ado)(?: por| de)?) {_NAME}"
    r"|(?i:(?:muito )?obrigad[oa] por assistir(?:em)?|thank(?:s| you) for watching"
    r"|(?:não se esqueça de se inscrever|inscreva-se|se inscreva) no (?:nosso )?canal"
    r"|(?:e )?ative o sininho|até o próximo vídeo"
    r"|[\[(](?:música|music|silêncio|aplausos|risos|blank_audio)[^\])]{0,20}[\])])"
)
# Customers do say these and nothing else, so only the sound can tell.
_COURTESY = re.compile(r"(?:(?:(?:muito )?obrigad[oa]|tchau|e aí|thank you)\W*){1,5}", re.I)


def is_configured() -> bool:
    return bool(settings.TRANSCRIPTION_MODEL)


def transcribe(audio: bytes, mime_type: str, *, timeout: float) -> Completion:
    """Never raises, and returns within `timeout` seconds, the retry included."""
    call = Completion(TASK, settings.TRANSCRIPTION_MODEL)

    def request(deadline: float) -> Completion:
        # A client for each try: some servers leave a connection broken after audio they refuse.
        client = calling.new_client(settings.OPENAI_BASE_URL, settings.OPENAI_API_KEY)
        text = _post(clients.enter_context(client), _as_file(audio, mime_type), deadline)
        said = _spoken(storable(text)[:MAX_CHARACTERS])
        return replace(call, output="" if _COURTESY.fullmatch(said) and is_silent(audio) else said)

    with ExitStack() as clients:  # closing one also ends a request that has outlived the deadline
        return calling.within(timeout, call, request, backoffs=[RETRY_SECONDS])


def _as_file(audio: bytes, mime_type: str) -> tuple[str, bytes]:
    if extension := _EXTENSIONS.get(mime_type):
        return f"audio{extension}", audio
    try:
        return "audio.mp3", to_mp3(audio)
    except Unconvertible:
        raise CallFailed("The audio is damaged, too long or in an unknown format.") from None


def _post(client: openai.OpenAI, file: tuple[str, bytes], deadline: float) -> str:
    takes_a_list = "gpt-transcribe" in settings.TRANSCRIPTION_MODEL  # and ignores `language`
    try:
        answer = client.audio.transcriptions.create(
            model=settings.TRANSCRIPTION_MODEL,
            file=file,
            language=openai.omit if takes_a_list else "pt",
            languages=["pt"] if takes_a_list else openai.omit,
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


def _spoken(transcript: str) -> str:
    """Empty if it holds nothing that the customer said."""
    text = _AMARA.sub("", transcript).strip()
    return text if any(map(str.isalnum, _FILLER.sub("", text))) else ""
