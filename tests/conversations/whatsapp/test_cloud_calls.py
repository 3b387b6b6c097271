"""What only the Cloud API's calls do. The rest is in the adapters' contract."""

import pytest
from django.utils import translation

from conversations.whatsapp.adapter import File, NumberFailure, Outgoing
from conversations.whatsapp.cloud.files import is_trusted
from conversations.whatsapp.cloud.templates import list_templates
from core.errors import PermanentFailure, TemporaryFailure
from tests.support.drivers import PHONE, Cloud
from tests.support.providers import HANG_UP, Providers

PHOTO = Outgoing(PHONE, "", "7", "image", File(b"\x89PNG", "image/png", "foto.png"))
TEMPLATES = "/graph/2000/message_templates"


@pytest.fixture
def cloud(db, providers):
    cloud = Cloud(providers)
    cloud.serve_file(b"OggS", "audio/ogg")
    return cloud


@pytest.fixture(scope="module")
def stranger():
    """A server that is not the provider's."""
    server = Providers()
    yield server
    server.stop()


def fetch(cloud, media_id="555"):
    return cloud.adapter.fetch_media(cloud.number, {"id": media_id}, 1000)


def refusal(code):
    return 400, {"error": {"code": code}}


def test_it_sends_an_image_by_its_uploaded_id(cloud, providers):
    cloud.adapter.send(cloud.number, PHOTO)
    sent = providers.seen(cloud.SEND)[0].json
    assert (sent["type"], sent["image"]) == ("image", {"id": "808"})
    assert sent["biz_opaque_callback_data"] == "7"


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (HANG_UP, TemporaryFailure),
        ((502, b""), TemporaryFailure),
        ((200, {}), TemporaryFailure),
        (refusal(131053), PermanentFailure),
    ],
)
def test_it_knows_that_a_failed_upload_sent_nothing(cloud, providers, answer, expected):
    providers.on("POST", cloud.UPLOAD, answer)
    with pytest.raises(expected):
        cloud.adapter.send(cloud.number, PHOTO)
    assert not providers.seen(cloud.SEND)


def test_it_sends_a_template_to_a_customer_without_a_phone(cloud, providers):
    template = {"name": "retomada", "language": {"code": "pt_BR"}, "components": []}
    cloud.adapter.send(cloud.number, Outgoing("BR.1", "Olá", "7", "template", template=template))
    sent = providers.seen(cloud.SEND)[0].json
    assert (sent["recipient"], sent["type"], sent["template"]) == ("BR.1", "template", template)
    assert not {"to", "text"} & sent.keys()


@pytest.mark.parametrize(
    ("code", "problem"),
    [(0, "credentials"), (200, "credentials"), (368, "restricted"), (131042, "restricted")],
)
def test_it_blames_the_number_for_what_stops_every_send(cloud, providers, code, problem):
    providers.on("POST", cloud.SEND, refusal(code))
    with pytest.raises(NumberFailure) as raised:
        cloud.adapter.send(cloud.number, PHOTO)
    assert raised.value.problem == problem


def test_it_asks_for_a_new_address_when_one_has_expired(cloud, providers):
    providers.on("GET", cloud.FILE, (404, b""), times=1)
    assert fetch(cloud).content == b"OggS"
    assert [call.path for call in providers.requests] == [cloud.MEDIA, cloud.FILE] * 2
    assert providers.requests[-1].headers["Authorization"] == f"Bearer {cloud.token}"
    providers.on("GET", cloud.FILE, (404, b""))
    with pytest.raises(TemporaryFailure):
        fetch(cloud)


def test_it_does_not_download_a_file_announced_as_too_large(cloud, providers):
    providers.on("GET", cloud.MEDIA, (200, {"url": providers.url + cloud.FILE, "file_size": 1001}))
    with pytest.raises(PermanentFailure, match="too_large"):
        fetch(cloud)
    assert not providers.seen(cloud.FILE, "GET")


@pytest.mark.parametrize("media_id", ["", "..", "555/../1000", "555?fields=x"])
def test_it_keeps_a_media_id_from_becoming_another_path(cloud, providers, media_id):
    with pytest.raises(PermanentFailure):
        fetch(cloud, media_id)
    assert not providers.requests


def test_it_takes_the_token_to_no_other_server(cloud, providers, stranger):
    providers.on("GET", cloud.FILE, (302, b"", {"Location": stranger.url}))
    for url in (stranger.url, providers.url + cloud.FILE):
        providers.on("GET", cloud.MEDIA, (200, {"url": url}))
        with pytest.raises(PermanentFailure, match="foreign_host"):
            fetch(cloud)
    assert not stranger.requests


def test_it_follows_a_redirect_within_the_provider_but_not_for_ever(cloud, providers):
    providers.on("GET", cloud.FILE, (302, b"", {"Location": cloud.FILE}), times=1)
    assert fetch(cloud).content == b"OggS"
    providers.on("GET", cloud.FILE, (302, b"", {"Location": cloud.FILE}))
    with pytest.raises(PermanentFailure, match="http_302"):
        fetch(cloud)


@pytest.mark.parametrize(
    ("url", "trusted"),
    [
        ("https://lookaside.fbsbx.com/attachments/?mid=1", True),
        ("https://graph.example:443/file", True),
        ("http://graph.example/file", False),
        ("http://lookaside.fbsbx.com/", False),
        ("https://lookaside.fbsbx.com:8443/", False),
        ("https://lookaside.fbsbx.com.example/", False),
        ("https://lookaside.fbsbx.com@other.example/", False),
        ("https://[", False),
    ],
)
def test_it_knows_the_providers_own_addresses(url, trusted):
    assert is_trusted(url, "https://graph.example/v25.0") is trusted


def test_it_names_the_number_that_it_reached_or_says_that_the_id_is_wrong(cloud, providers):
    assert "Gráfica Exemplo (+55 11 95555-0000)" in cloud.adapter.check(cloud.number)
    for answer in (refusal(100), (200, {"id": "1000", "name": "An account, not a number"})):
        providers.on("GET", cloud.CHECK, answer)
        with pytest.raises(PermanentFailure, match="unknown_number"):
            cloud.adapter.check(cloud.number)


def test_it_pages_through_templates_by_cursor(cloud, providers, stranger):
    paging = {"cursors": {"after": "c1"}}
    first = {"data": [{"name": "a"}], "paging": paging | {"next": stranger.url}}
    pages = {None: first, "c1": {"data": [{"name": "b"}], "paging": paging}}
    providers.on("GET", TEMPLATES, lambda call: (200, pages[call.query.get("after")]))
    assert list_templates(cloud.number) == [{"name": "a"}, {"name": "b"}]
    assert not stranger.requests


@pytest.mark.parametrize(
    "page", [{}, {"data": [{"name": "a"}], "paging": {"next": "more", "cursors": {"after": "c1"}}}]
)
def test_it_never_passes_part_of_the_templates_for_all(cloud, providers, page):
    providers.on("GET", TEMPLATES, (200, page))
    with pytest.raises(TemporaryFailure):
        list_templates(cloud.number)


def test_it_asks_for_the_business_account_id_to_list_templates(cloud):
    cloud.number.business_account_id = ""
    with pytest.raises(PermanentFailure, match="no_business_account"):
        list_templates(cloud.number)


@pytest.mark.parametrize(
    ("code", "kind", "words"),
    [
        (80008, TemporaryFailure, "how fast"),
        (2494100, TemporaryFailure, "temporarily"),
        (130403, PermanentFailure, "blocked the customer"),
        (131045, NumberFailure, "not registered"),
        (131063, PermanentFailure, "turned off"),
        (131064, PermanentFailure, "wrong category"),
        (132018, PermanentFailure, "refused the template"),
    ],
)
def test_it_names_the_cause_of_a_refusal(cloud, providers, code, kind, words):
    providers.on("POST", cloud.SEND, refusal(code))
    with translation.override("en"), pytest.raises(kind) as raised:
        cloud.adapter.send(cloud.number, Outgoing(PHONE, "Oi", "7"))
    assert words in raised.value.detail


def test_buttons_refused_for_no_stated_reason_go_as_text(cloud, providers):
    providers.on("POST", cloud.SEND, refusal(135000), times=1)
    assert cloud.adapter.send(cloud.number, Outgoing(PHONE, "Qual?", "7", options=("A", "B")))
    assert [call.json["type"] for call in providers.seen(cloud.SEND)] == ["interactive", "text"]


def test_it_names_a_voice_notes_codec_in_the_upload(cloud, providers):
    cloud.adapter.send(cloud.number, Outgoing(PHONE, "", "7", "audio", File(b"OggS", "audio/ogg")))
    (upload,) = providers.seen(cloud.UPLOAD)
    assert b"Content-Type: audio/ogg; codecs=opus" in upload.raw
