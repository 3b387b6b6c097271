"""Who may fetch a message's file, and what a browser may do with it."""

import mimetypes

import pytest

from tests.support.inbox import conversation
from tests.support.media import stored


@pytest.fixture
def fetch(client, company, ana):
    client.force_login(ana)
    return lambda attachment, **headers: client.get(
        f"/inbox/messages/{attachment.message_id}/file/", headers=headers
    )


def test_it_serves_nobody_who_is_signed_out(fetch, client):
    photo = stored(conversation(), "image", "image/png", b"png")
    assert fetch(photo).getvalue() == b"png"
    client.logout()
    assert fetch(photo).status_code == 302


@pytest.mark.parametrize(
    ("mime_type", "inline"),
    [
        ("image/png", True),
        ("audio/ogg", True),
        ("video/mp4", True),
        ("image/svg+xml", False),
        ("text/html", False),
        ("application/pdf", False),
        ("image/png,text/html", False),
        ("", False),
    ],
)
def test_it_shows_only_harmless_types_inline(fetch, mime_type, inline):
    name = 'a"\r\nSet-Cookie: ç'
    response = fetch(stored(conversation(), "image", mime_type, b"<script>", name=name))
    assert response["Content-Type"] == (mime_type if inline else "application/octet-stream")
    assert response["Content-Disposition"].startswith("inline;" if inline else "attachment;")
    assert response["Content-Security-Policy"].startswith("sandbox;")
    assert (response["X-Content-Type-Options"], response.getvalue()) == ("nosniff", b"<script>")


@pytest.mark.parametrize(
    ("asked", "status", "body", "span"),
    [
        ("bytes=2-4", 206, b"234", "bytes 2-4/10"),
        ("bytes=7-", 206, b"789", "bytes 7-9/10"),
        ("bytes=8-99", 206, b"89", "bytes 8-9/10"),
        ("bytes=-2", 206, b"89", "bytes 8-9/10"),
        ("bytes=10-", 416, b"", "bytes */10"),
        ("bytes=0-1,4-5", 200, b"0123456789", None),
        ("bytes=-", 200, b"0123456789", None),
    ],
)
def test_it_serves_the_range_that_a_player_asks_for(fetch, asked, status, body, span):
    response = fetch(stored(conversation(), "audio", "audio/ogg", b"0123456789"), Range=asked)
    assert (response.status_code, response.getvalue()) == (status, body)
    assert response.get("Content-Range") == span


def test_it_answers_404_for_a_file_that_is_not_there(fetch):
    pending = stored(conversation(), "image", "image/png", b"png", status="pending")
    lost = stored(conversation(), "image", "image/png", b"png")
    lost.file.storage.delete(lost.file.name)
    assert [fetch(pending).status_code, fetch(lost).status_code] == [404, 404]


def test_it_keeps_a_file_name_as_text(fetch, client):
    session = conversation()
    stored(session, "document", "text/html", b"x", name="<img src=x>.html")
    page = client.get(f"/inbox/{session.pk}/").text
    assert "&lt;img src=x&gt;.html" in page
    assert "<img src=x>" not in page


def test_a_voice_note_has_an_ending_on_a_system_with_no_table_of_types(fetch, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_extension", mimetypes.MimeTypes().guess_extension)
    response = fetch(stored(conversation(), "audio", "audio/ogg", b"OggS"))
    assert response["Content-Disposition"].endswith('.ogg"')
