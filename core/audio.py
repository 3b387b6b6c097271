"""Turns audio into MP3 or into WhatsApp's voice messages, and tells whether it is silent."""

import io
from array import array
from typing import Literal

MP3, OGG = "audio/mpeg", "audio/ogg"
MAX_SECONDS = 3600
# For speech. An hour comes to 22 MB, within the 25 that OpenAI takes.
SAMPLE_RATE = 24_000
BIT_RATE = 48_000
# Phones are reported to play some rates only, and this one most widely.
VOICE_SAMPLE_RATE = 16_000
VOICE_BIT_RATE = 24_000
# A stranger wrote the file, and some of FFmpeg's other formats name files or addresses to open.
_FORMATS = "ogg,amr,aac,mp3,mp4,wav,webm,flac"
_AUDIBLE = 330  # of 32,767: 40 dB below the loudest sample
_SHORTEST_WORD_SECONDS = 0.15  # a tap on the phone is shorter
_LISTENED_SECONDS = 120


class Unconvertible(Exception):
    """It is damaged, too long, or no audio."""


class TooLong(Unconvertible):
    pass


def to_mp3(content: bytes) -> bytes:
    return _to_mono(content, "mp3", "mp3", SAMPLE_RATE, BIT_RATE, MAX_SECONDS)


def to_voice_note(content: bytes, max_seconds: int) -> bytes:
    return _to_mono(content, "ogg", "libopus", VOICE_SAMPLE_RATE, VOICE_BIT_RATE, max_seconds)


def is_silent(content: bytes) -> bool:
    """Whether its first minutes hold no sound as long as a word. False if it cannot be read."""
    import av

    resampler = av.AudioResampler("s16", "mono", SAMPLE_RATE, frame_size=SAMPLE_RATE // 50)
    seconds = audible = 0.0
    try:
        with av.open(io.BytesIO(content), "r", options={"format_whitelist": _FORMATS}) as source:
            decoded = source.decode(audio=0) if source.streams.audio else ()
            for frame in (part for whole in decoded for part in resampler.resample(whole)):
                samples = array("h", bytes(frame.planes[0]))[: frame.samples]
                seconds += frame.samples / SAMPLE_RATE
                if max(map(abs, samples)) >= _AUDIBLE:
                    audible += frame.samples / SAMPLE_RATE
                if audible >= _SHORTEST_WORD_SECONDS or seconds >= _LISTENED_SECONDS:
                    break
    except (av.FFmpegError, ValueError):
        return False
    return seconds > 0 and audible < _SHORTEST_WORD_SECONDS


def _to_mono(
    content: bytes,
    container: str,
    codec: Literal["mp3", "libopus"],
    rate: int,
    bit_rate: int,
    max_seconds: int,
) -> bytes:
    import av  # FFmpeg weighs on every process that loads it, and most never need it

    converted, seconds = io.BytesIO(), 0.0
    try:
        with (
            av.open(io.BytesIO(content), "r", options={"format_whitelist": _FORMATS}) as source,
            av.open(converted, "w", format=container) as target,
        ):
            if not source.streams.audio:
                raise Unconvertible
            if (source.duration or 0) > max_seconds * av.time_base:
                raise TooLong
            stream = target.add_stream(codec, rate=rate, layout="mono", bit_rate=bit_rate)
            for frame in source.decode(audio=0):
                seconds += frame.samples / frame.sample_rate
                if seconds > max_seconds:  # whatever its header said
                    raise TooLong
                frame.pts = None  # recorders leave gaps and overlaps, which the encoder refuses
                target.mux(stream.encode(frame))
            target.mux(stream.encode(None))
    except (av.FFmpegError, ValueError) as error:
        raise Unconvertible from error
    if not seconds:
        raise Unconvertible
    return converted.getvalue()
