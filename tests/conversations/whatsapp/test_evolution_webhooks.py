import json
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conversations.models import Number
from conversations.whatsapp import ADAPTERS
from conversations.whatsapp.events import Deletion, Edit, Event, Ignored, StatusReport, Unreadable
from tests.support import evolution as evo
from tests.support.evolution import JID, LID, OWN_JID, file_message, upsert

adapter = ADAPTERS["evolution"]
TARGET = {"id": "M1"}
CARD = {"displayName": "Rui", "vcard": "BEGIN:VCARD\r\nitem1.TEL;waid=55:+55 11 5555-0002\r\nEND"}
RUI = {"name": "Rui", "phone": "+55 11 5555-0002"}
POINT = {"latitude": "-23.5", "longitude": "0", "name": "Loja", "address": ""}
FORM = {"nativeFlowResponseMessage": {"paramsJson": '{"cor": "azul", "flow_token": "t"}'}}


def item_of(payload):
    (item,) = adapter.split(payload)
    return item


def read(payload):
    return adapter.parse(Number(instance="another-name"), item_of(payload).body)


@pytest.mark.parametrize("wrapper", ["", "ephemeralMessage", "viewOnceMessageV2"])
@pytest.mark.parametrize(
    ("message", "kind", "text", "details"),
    [
        ({"conversation": "Oi"}, "text", "Oi", {}),
        ({"extendedTextMessage": {"text": "Oi"}}, "text", "Oi", {}),
        (file_message(ptt=True), "audio", "", {"voice": True}),
        (file_message("imageMessage", caption="Veja"), "image", "Veja", {}),
        (file_message("ptvMessage"), "video", "", {}),
        (file_message("stickerMessage"), "sticker", "", {}),
        (
            {
                "documentWithCaptionMessage": {
                    "message": file_message("documentMessage", caption="A")
                }
            },
            *("document", "A", {}),
        ),
        (
            {"locationMessage": {"degreesLatitude": -23.5, "degreesLongitude": 0, "name": "Loja"}},
            *("location", "", {"location": POINT}),
        ),
        ({"contactMessage": CARD}, "contacts", "", {"contacts": [RUI]}),
        (
            {"contactsArrayMessage": {"contacts": [CARD] * 2}},
            "contacts",
            "",
            {"contacts": [RUI] * 2},
        ),
        ({"buttonsResponseMessage": {"selectedDisplayText": "Sim"}}, "button", "Sim", {}),
        ({"templateButtonReplyMessage": {"selectedId": "sim"}}, "button", "sim", {}),
        ({"listResponseMessage": {"title": "Banner"}}, "button", "Banner", {}),
        ({"interactiveResponseMessage": FORM}, "button", "", {"form": {"cor": "azul"}}),
        ({"pollMessage": {"name": "?"}}, "unsupported", "", {"original_type": "pollMessage"}),
    ],
)
def test_it_reads_every_type_inside_any_wrapper(wrapper, message, kind, text, details):
    event = read(upsert({wrapper: {"message": message}} if wrapper else message))
    assert (event.kind, event.text, event.details) == (kind, text, details)
    assert bool(event.media) == (kind in ("audio", "image", "video", "sticker", "document"))


def test_it_reads_quotes_ads_and_forwards_wherever_the_context_is():
    ad = {"title": "Promo", "body": "Banners", "sourceUrl": "https://example.com/ad"}
    context = {"stanzaId": "M1", "isForwarded": True, "externalAdReply": ad}
    nested = upsert({"extendedTextMessage": {"text": "Oi", "contextInfo": context}})
    for event in map(read, (nested, upsert(contextInfo=context))):
        assert (event.refers_to, event.details["forwarded"]) == ("M1", True)
        assert event.details["referral"]["url"] == "https://example.com/ad"


@pytest.mark.parametrize("emoji", ["👍", ""])
def test_it_reads_a_reaction_and_its_removal(emoji):
    event = read(upsert({"reactionMessage": {"key": TARGET, "text": emoji}}))
    assert (event.kind, event.text, event.refers_to) == ("reaction", emoji, "M1")


def test_it_reads_numbers_and_bytes_in_their_object_form():
    size, key = {"low": -1, "high": 0, "unsigned": True}, {"1": 2, "0": 1, "2": 3}
    media = read(upsert(file_message(fileLength=size, mediaKey=key))).media
    assert (media.size, media.source["message"]["audioMessage"]["mediaKey"]) == (2**32 - 1, "AQID")


@pytest.mark.parametrize(
    ("key", "ids"),
    [
        ({"remoteJid": JID.replace("@", ":7@")}, (JID,)),
        ({"remoteJid": LID}, (LID,)),
        ({"remoteJid": LID, "senderPn": JID}, (JID, LID)),
        ({"remoteJidAlt": JID, "addressingMode": "lid"}, (JID,)),
        ({"remoteJidAlt": LID, "addressingMode": "pn"}, (JID, LID)),
    ],
)
def test_it_gives_every_id_with_the_phone_first(key, ids):
    assert read(upsert(key=key)).ids == ids


def test_it_never_takes_the_company_for_the_customer_in_an_echo():
    typed = read(upsert(jid=LID, from_me=True, key={"remoteJidAlt": OWN_JID, "senderLid": "9@lid"}))
    assert (typed.message.ids, typed.message.name, typed.via_api) == ((LID,), "", False)
    assert read(evo.api_echo()).via_api


def test_it_reads_edits_and_deletions_in_each_shape():
    new = {
        "key": TARGET,
        "editedMessage": {"imageMessage": {"caption": "B"}},
        "timestampMs": "2000",
    }
    wrapped = upsert({"editedMessage": {"message": {"protocolMessage": new}}})
    assert read(wrapped) == Edit("M1", "B", datetime.fromtimestamp(2, UTC))
    assert read(evo.edit("M1", "B")) == Edit("M1", "B")
    secret = read(upsert({"secretEncryptedMessage": {"targetMessageKey": TARGET}}))
    assert (secret.target, secret.text) == ("M1", None)
    by_api = evo.envelope("messages.delete", {"id": "database-row", "key": TARGET})
    revoke = upsert({"protocolMessage": {"key": TARGET, "type": "REVOKE"}})
    assert [read(body) for body in (evo.deletion("M1"), by_api, revoke)] == [Deletion("M1")] * 3


def test_it_reads_statuses_by_whatsapps_id():
    reports = [read(evo.status("M1", name)) for name in ("SERVER_ACK", "DELIVERY_ACK", "PLAYED")]
    assert reports == [StatusReport("M1", status) for status in ("sent", "delivered", "read")]
    assert read(evo.status("M1", "ERROR")).failure.code == "not_delivered"


def test_it_reads_the_connections_state():
    states = ("open", "connecting", "close", "refused")
    problems = [read(evo.connection(state)).problem for state in states]
    assert problems == ["", None, "disconnected", "disconnected"]


@pytest.mark.parametrize(
    ("payload", "rule"),
    [
        (upsert(jid="1203@g.us", key={"participantAlt": JID}), "group"),
        (upsert(jid="status@broadcast"), "broadcast"),
        (upsert(jid="1203@newsletter"), "newsletter"),
        (upsert(jid=OWN_JID, from_me=True), "note_to_self"),
        (upsert(age=8 * 86400), "history"),
        (upsert({"albumMessage": {"expectedImageCount": 2}}), "type:albumMessage"),
        (evo.envelope("messages.set", [upsert()["data"]]), "event:messages.set"),
        (evo.envelope("messages.edited", {"key": TARGET, "type": "REVOKE"}), "not_an_edit"),
        (evo.status("M1", "READ", from_me=False), "status_of_inbound"),
        (evo.status("M1", "DELETED"), "status:DELETED"),
    ],
)
def test_it_ignores_what_is_not_a_customers_news(payload, rule):
    assert read(payload) == Ignored(rule)


def test_it_keeps_no_credential_file_or_other_peoples_talk():
    payloads = [
        upsert({**file_message(), "base64": "PRIVATE"}),
        upsert("PRIVATE", jid="1203@g.us"),
        evo.envelope("qrcode.updated", {"qrcode": {"pairingCode": "PRIVATE"}}),
        [upsert()],
    ]
    stored = json.dumps([item_of(payload).body for payload in payloads])
    assert not [word for word in ("PRIVATE", evo.API_KEY, "announced-server") if word in stored]


def test_it_orders_a_customers_events_together():
    payloads = [
        upsert(),
        upsert(from_me=True),
        evo.api_echo(),
        evo.edit("M", "B"),
        evo.deletion("M"),
    ]
    assert {item_of(payload).sender for payload in payloads} == {JID}


WORDS = st.sampled_from(
    [
        *("key", "id", "message", "text", "low", "high", "0", "contextInfo", "vcard", "contacts"),
        *("fileLength", "mediaKey", "editedMessage", "keyId", "timestampMs", "conversation"),
        *("audioMessage", "contactMessage", "protocolMessage", "interactiveResponseMessage"),
    ]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=4),
    max_leaves=12,
)


@given(st.dictionaries(WORDS, JSON, max_size=3), JSON)
def test_it_survives_any_content_in_a_well_formed_envelope(message, value):
    events = ("messages.update", "messages.edited", "messages.delete", "connection.update")
    others = [evo.envelope(event, value) for event in events]
    for payload in (upsert(message, contextInfo=value, messageTimestamp=value), value, *others):
        for item in adapter.split(payload):
            with suppress(Unreadable):
                assert isinstance(adapter.parse(Number(), item.body), Event)
