"""What only the Cloud API's webhooks hold. The rest is in the adapters' contract."""

import json

import pytest

from conversations.whatsapp.events import Deletion, Health, IdChange, Ignored
from tests.support import payloads
from tests.support.customer import cloud_body
from tests.support.drivers import PHONE, Cloud

NEW_PHONE = "5511955550002"
FLOW = json.dumps({"flow_token": "t", "cor": "azul\x00", "acabamento": ["ilhós"]})
LINE = {"product_retailer_id": "BANNER", "quantity": 2, "item_price": 80.5, "currency": "BRL"}
CARD = {"name": {"formatted_name": "Ana"}, "phones": [{"phone": "+55 11 1"}, {"wa_id": "55112"}]}
AD = {"headline": "Banners", "body": "Em 24 h", "source_url": "https://example.com/ad"}
PRODUCT = {"id": "M1", "referred_product": {"product_retailer_id": "BANNER"}}
TYPES = [
    ("image", {"id": "5", "caption": "Assim"}, ("image", "Assim", {})),
    ("video", {"id": "5"}, ("video", "", {})),
    ("sticker", {"id": "5", "animated": True}, ("sticker", "", {})),
    ("audio", {"id": "5", "voice": False}, ("audio", "", {})),
    ("button", {"payload": "yes", "text": "Sim"}, ("button", "Sim", {})),
    ("interactive", {"type": "list_reply", "list_reply": {"title": "A4"}}, ("button", "A4", {})),
    (
        "interactive",
        {"type": "nfm_reply", "nfm_reply": {"response_json": FLOW}},
        ("button", "", {"form": {"cor": "azul", "acabamento": '["ilhós"]'}}),
    ),
    ("interactive", None, ("unsupported", "", {"original_type": "interactive"})),
    (
        "order",
        {"text": "Hoje", "product_items": [LINE]},
        ("order", "Hoje", {"order": [{"product": "BANNER", "quantity": "2", "price": "BRL 80.5"}]}),
    ),
    (
        "contacts",
        [CARD],
        ("contacts", "", {"contacts": [{"name": "Ana", "phone": "+55 11 1, 55112"}]}),
    ),
    (
        "location",
        {"latitude": "nan", "longitude": 0},
        ("unsupported", "", {"original_type": "location"}),
    ),
    ("unsupported", {"type": "poll"}, ("unsupported", "", {"original_type": "poll"})),
    ("template", {}, ("unsupported", "", {"original_type": "template"})),
    ("system", {"type": "customer_identity_changed", "body": "Mudou"}, ("system", "Mudou", {})),
]


@pytest.fixture
def cloud(db, providers):
    return Cloud(providers)


def account_update(value, account="2000", time=1):
    change = {"field": "account_update", "value": value}
    return {"entry": [{"id": account, "time": time, "changes": [change]}]}


def ban(state, **options):
    value = {"event": "DISABLED_UPDATE", "ban_info": {"waba_ban_state": state}}
    return account_update(value, **options)


@pytest.mark.parametrize(("name", "content", "expected"), TYPES)
def test_it_reads_each_type(cloud, name, content, expected):
    event = cloud.event(cloud.message(name, content))
    assert (event.kind, event.text, event.details) == expected


def test_it_reads_or_refuses_each_type_with_any_part_replaced(cloud):
    bodies = [cloud.message(name, content) for name, content, _ in TYPES]
    bodies += [ban("DISABLE"), cloud_body({"errors": [{"code": 190}]})]
    bodies += [cloud.message("text", {"body": "Oi"}, referral=AD, context=PRODUCT)]
    bodies += [cloud.message("system", {"type": "user_changed_number", "wa_id": NEW_PHONE})]
    for body in bodies:
        for mutation in payloads.each_mutation(body):
            payloads.assert_read_or_refused(cloud, mutation)


def test_it_bounds_what_a_sender_controls(cloud):
    event = cloud.event(cloud.document("n" * 999, "c" * 99_999))
    assert (len(event.media.name), len(event.text)) == (255, 65_536)
    assert len(cloud.event(cloud.message("contacts", [CARD] * 999)).details["contacts"]) == 100


def test_it_reads_where_a_message_came_from(cloud):
    def details(**extra):
        event = cloud.event(cloud.message("text", {"body": "Oi"}, **extra))
        assert not event.refers_to
        return event.details

    referral = {"title": "Banners", "body": "Em 24 h", "url": "https://example.com/ad"}
    assert details(referral=AD) == {"referral": referral}
    assert details(referral=AD | {"source_url": "javascript:x"})["referral"]["url"] == ""
    assert details(context=PRODUCT) == {"product": "BANNER"}
    assert details(context={"frequently_forwarded": True}) == {"forwarded": True}


def test_it_prefers_the_phone_and_does_without_it(cloud):
    def ids(**extra):
        return cloud.event(cloud.message("text", {"body": "Oi"}, from_user_id="BR.1", **extra)).ids

    assert (ids(), ids(**{"from": ""})) == ((PHONE, "BR.1"), ("BR.1",))


def test_it_reads_a_change_of_number_or_user_id(cloud):
    def change(**system):
        return cloud.event(cloud.message("system", system, id="M1"))

    moved = change(type="user_changed_number", wa_id=NEW_PHONE)
    assert moved == IdChange("M1", (PHONE,), (NEW_PHONE,))
    ids = {"wa_id": PHONE, "user_id": "BR.2", "previous_user_id": "BR.1"}
    assert change(type="user_changed_user_id", **ids) == IdChange("M1", ("BR.1",), (PHONE, "BR.2"))
    assert change(type="user_changed_number") == Ignored("no_id_changed")
    update = {"user_id_update": [{"user_id": {"previous": "BR.1", "current": "BR.2"}}]}
    event = cloud.event(cloud_body(update, field="user_id_update"))
    assert (event.old_ids, event.new_ids) == (("BR.1",), ("BR.2",))


def test_it_reads_edits_and_deletions_made_on_the_companys_phone(cloud):
    edit, deletion = cloud.edit("M1", "Até já", echo=True), cloud.deletion("M1", echo=True)
    assert (cloud.event(edit).text, cloud.event(deletion)) == ("Até já", Deletion("M1"))
    assert [item.sender for body in (edit, deletion) for item in cloud.items(body)] == [PHONE] * 2


@pytest.mark.parametrize(
    ("edited", "text"),
    [
        ({"type": "image", "image": {"caption": "Nova"}}, "Nova"),
        ({"type": "image", "image": {}}, ""),
        ({"type": "hologram"}, None),
    ],
)
def test_it_tells_a_removed_caption_from_an_unreadable_edit(cloud, edited, text):
    edit = cloud.message("edit", {"original_message_id": "M1", "message": edited})
    assert cloud.event(edit).text == text


@pytest.mark.parametrize(("code", "problem"), [(130429, None), (190, "credentials")])
def test_it_takes_an_error_on_its_own_as_news_of_the_number(cloud, code, problem):
    health = cloud.event(cloud_body({"errors": [{"code": code, "message": cloud.token}]}))
    assert health.problem == problem
    assert str(code) in health.error
    assert cloud.token not in health.error


def test_it_follows_its_own_accounts_bans(cloud):
    assert cloud.event(ban("DISABLE")).problem == "restricted"
    assert cloud.event(ban(["SCHEDULE_FOR_DISABLE"])).problem is None
    assert cloud.event(ban("REINSTATE")) == Health("")
    assert cloud.event(ban("DISABLE", account="2001")) == Ignored("another_account")
    assert isinstance(cloud.event(account_update({"event": "VERIFIED_ACCOUNT"})), Ignored)
    assert cloud.items(ban("DISABLE")) != cloud.items(ban("DISABLE", time=2))


def test_it_neither_reads_nor_keeps_a_history_sync(cloud):
    body = cloud_body({"history": [{"threads": ["conversa antiga"]}]}, field="history")
    assert cloud.event(body) == Ignored("field:history")
    assert "antiga" not in repr(cloud.items(body))


def test_it_ignores_a_groups_statuses(cloud):
    assert cloud.event(cloud.status("M1", "read", recipient_type="group")) == Ignored("group")
