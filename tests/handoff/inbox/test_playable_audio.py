"""A voice note's MP3 copy, for browsers that play no Opus or AMR."""

from datetime import timedelta

import pytest
from django.utils import timezone

from backoffice.privacy.erasing import erase_contact
from backoffice.privacy.retention import apply_retention
from core.models import Company
from tests.support.inbox import conversation
from tests.support.media import AMR, heard, recording, stored


@pytest.fixture(autouse=True)
def files(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return lambda: [path for path in tmp_path.rglob("*") if path.is_file()]


def copy_url(note):
    return f"/inbox/messages/{note.message_id}/file/mp3/"


@pytest.mark.parametrize("mime_type", ["audio/ogg", "audio/amr"])
def test_it_plays_a_voice_note_as_mp3_and_offers_the_original(desk, files, mime_type):
    session, content = conversation(), AMR if mime_type == "audio/amr" else recording()
    note = stored(session, "audio", mime_type, content)
    page = desk.get(session.get_absolute_url()).text
    assert f'<source src="{copy_url(note)}" type="audio/mpeg">' in page
    assert f'href="/inbox/messages/{note.message_id}/file/" download' in page

    whole = desk.get(copy_url(note))
    mp3 = whole.getvalue()
    assert (whole["Content-Type"], heard(mp3)) == ("audio/mpeg", ("mp3", 2))
    probe = desk.get(copy_url(note), headers={"Range": "bytes=0-1"})  # as Safari begins
    assert (probe.status_code, probe.getvalue()) == (206, mp3[:2])
    assert probe["Content-Range"] == f"bytes 0-1/{len(mp3)}"
    assert len(files()) == 2

    desk.logout()
    assert desk.get(copy_url(note)).status_code == 302


def test_it_makes_no_copy_of_what_it_cannot_read_or_is_too_long(desk, files, monkeypatch):
    monkeypatch.setattr("core.audio.MAX_SECONDS", 1)
    for content in (b"OggS broken", recording(seconds=2), recording("au", "pcm_s16be", 1)):
        note = stored(conversation(), "audio", "audio/ogg", content)
        assert desk.get(copy_url(note)).status_code == 404
    assert len(files()) == 3


@pytest.mark.parametrize("by", ["erasure", "retention"])
def test_it_deletes_the_copy_with_the_voice_note(desk, files, work, by):
    session = conversation()
    desk.get(copy_url(stored(session, "audio", "audio/ogg", recording()))).getvalue()
    assert len(files()) == 2
    if by == "erasure":
        erase_contact(session.contact, actor=None)
    else:
        Company.objects.update(keep_media_days=10)
        apply_retention(timezone.now() + timedelta(days=11))
    work()
    assert files() == []
