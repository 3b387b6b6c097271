from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conversations.models import Contact, Message, Number, WebhookItem
from conversations.receive import inbound, intake
from conversations.whatsapp.cloud import webhooks
from conversations.whatsapp.events import Event, Unreadable
from tests.support.customer import cloud_body, post_webhook
from tests.support.providers import says

URL = "/webhooks/whatsapp/principal/"


@pytest.fixture
def customer(customer, providers):
    providers.script(triagem=says(1, "Olá!"))
    return customer


def items():
    return list(WebhookItem.objects.order_by("id").values_list("status", "note"))


@pytest.mark.parametrize(("token", "status"), [("test-verify-token", 200), ("é", 403), ("", 403)])
def test_it_answers_the_handshake_only_for_its_token(company, client, token, status):
    query = {"hub.mode": "subscribe", "hub.verify_token": token, "hub.challenge": "<b>42"}
    response = client.get(URL, query)
    assert (response.status_code, response.content == b"<b>42") == (status, status == 200)
    assert response["Content-Type"].startswith("text/plain")


def test_it_stores_nothing_that_is_not_signed_for_a_known_number(customer, client):
    body = cloud_body(customer.value())
    assert client.post(URL, body, "application/json").status_code == 403
    assert post_webhook(body, secret="another").status_code == 403
    assert post_webhook(body, instance="another").status_code == 404
    Number.objects.update(app_secret="")
    assert post_webhook(body, secret="").status_code == 403
    assert items() == []


@pytest.mark.parametrize(
    "raw", [b"", b"{", b'"\xff"', b"[" * 100_000], ids=["empty", "cut", "bytes", "deep"]
)
def test_it_refuses_a_body_that_is_not_json(company, raw):
    assert post_webhook(raw).status_code == 400
    assert items() == []


def test_it_answers_a_repeated_message_once(customer, work):
    value = customer.value()
    for body in (cloud_body(value, value), cloud_body(value)):
        assert post_webhook(body).status_code == 200
        work()
    WebhookItem.objects.all().delete()  # raw items may be purged before the provider gives up
    post_webhook(cloud_body(value))
    work()
    assert customer.received == ["Olá!"]


def test_it_keeps_a_broken_item_and_reads_the_rest_of_the_batch(customer, work):
    broken = {"messages": [{"from": customer.phone}, 7]}
    assert post_webhook(cloud_body(broken, customer.value())).status_code == 200
    work()
    assert [status for status, _ in items()] == ["failed", "failed", "done"]
    assert customer.received == ["Olá!"]


def test_it_keeps_an_item_that_crashes_its_reader_for_a_retry(customer, work, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(inbound, "_store", lambda *args: 1 / 0)
        customer.write()
    assert (items(), customer.sessions) == ([("failed", "ZeroDivisionError")], [])
    intake.retry_item(WebhookItem.objects.get().pk)
    work()
    assert customer.received == ["Olá!"]


def test_it_drops_only_the_characters_that_cannot_be_stored(customer):
    customer.name = "A\x00na\udc00"
    customer.write("O\x00i \ud83d😀")
    assert (customer.messages[0].text, customer.session.contact.name) == ("Oi 😀", "Ana")
    assert customer.received == ["Olá!"]


@pytest.mark.parametrize(
    ("sent", "content", "kind", "text"),
    [
        ("image", {"id": "1", "caption": "Assim"}, "image", "Assim"),
        ("audio", {"id": "1", "voice": True}, "audio", ""),
        ("button", {"text": "Sim"}, "button", "Sim"),
        ("interactive", {"type": "list_reply", "list_reply": {"title": "A4"}}, "button", "A4"),
        ("interactive", None, "unsupported", ""),
        ("hologram", {}, "unsupported", ""),
    ],
)
def test_it_answers_other_kinds_of_message(customer, sent, content, kind, text):
    customer.write(type=sent, **{sent: content})
    assert (customer.messages[0].kind, customer.messages[0].text) == (kind, text)
    assert len(customer.received) == 1


def test_it_opens_no_conversation_for_a_reaction(customer):
    customer.write(type="reaction", reaction={"message_id": "wamid.X", "emoji": "👍"})
    assert (Message.objects.get().handled_by, customer.sessions) == ("no_reply_due", [])


def test_it_names_the_rule_that_ignores_an_item(customer, worker):
    post_webhook(cloud_body(customer.value() | {"metadata": {"phone_number_id": "2000"}}))
    post_webhook(cloud_body({}, field="account_update"))
    post_webhook(cloud_body({"statuses": [{"id": "wamid.X", "status": "read"}]}))
    worker.wait(3700)
    rules = ["another_number", "field:account_update", "not_our_message"]
    assert items() == [("ignored", rule) for rule in rules]
    assert not Message.objects.exists()


def test_it_answers_after_a_lost_wake_up(customer, worker):
    customer.post()
    worker.lose_everything()
    worker.work()
    assert customer.received == []
    worker.tick()
    assert customer.received == ["Olá!"]


@pytest.mark.parametrize("bot", ["off", "test", "never"])
def test_it_passes_to_people_in_silence_when_the_bot_may_not_answer(customer, providers, bot):
    if bot == "never":
        customer.write(type="reaction", reaction={})
        Contact.objects.update(never_bot=True)
    else:
        Number.objects.update(bot=bot, test_numbers=["5511900000000"])
    customer.write()
    assert (customer.session.state, customer.session.handoff_reason) == ("HANDOFF_PENDING", "")
    assert customer.messages[-1].handled_by == "person"
    assert providers.requests == []


def test_it_answers_a_test_number_however_it_was_typed(customer):
    customer.phone = "551187654321"
    Number.objects.update(bot="test", test_numbers=["(11) 98765-4321"])
    customer.write()
    assert customer.received == ["Olá!"]


def test_it_hands_off_a_message_that_came_too_late_to_answer(customer, providers):
    customer.write(age=25 * 3600)
    assert (customer.session.handoff_reason, providers.requests) == ("timeout", [])
    assert customer.session.waiting_since is not None


WORDS = st.sampled_from(
    ["id", "from", "type", "text", "body", "interactive", "status", "failed", "errors", "code"]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=4),
    max_leaves=6,
)
ITEM = st.fixed_dictionaries(
    {"id": WORDS, "from": WORDS, "status": WORDS, "type": WORDS | JSON, "timestamp": JSON},
    optional=dict.fromkeys(["text", "interactive", "errors"], JSON),
)
ITEMS = st.lists(ITEM | JSON, max_size=2) | JSON
VALUE = st.fixed_dictionaries(dict.fromkeys(["messages", "statuses", "contacts"], ITEMS))


@given(VALUE.map(cloud_body) | JSON.map(lambda entry: {"entry": entry}) | JSON)
def test_it_makes_items_of_any_json_and_reads_or_refuses_each(payload):
    found = list(webhooks.split(payload))
    assert found
    for item in found:
        with suppress(Unreadable):
            assert isinstance(webhooks.parse(item.body, "1000"), Event)


@pytest.mark.parametrize(("secret", "instances"), [("test-app-secret", ["filial"]), ("other", [])])
def test_it_routes_by_phone_number_id_within_one_meta_app(customer, providers, secret, instances):
    Number.objects.create(
        instance="filial",
        api_url=f"{providers.url}/graph",
        phone_number_id="2000",
        access_token="token",
        app_secret=secret,
    )
    to_branch = customer.value() | {"metadata": {"phone_number_id": "2000"}}
    post_webhook(cloud_body(customer.value(), to_branch))
    customer.worker.work()
    assert [s.whatsapp_instance for s in customer.sessions] == ["principal", *instances]
    assert [call.path for call in customer.sends[1:]] == ["/graph/2000/messages"] * len(instances)


def test_it_reads_a_burst_in_the_order_in_which_it_was_written(customer, providers):
    customer.post("Não, são três", age=1)
    customer.post("São duas", age=5)
    customer.worker.work()
    (call,) = providers.model_calls()
    assert call.text.index("São duas") < call.text.index("Não, são três")


def test_it_finds_the_senders_name_across_the_ninth_digit(new_customer):
    customer = new_customer("5531988887777", name="Maria")
    value = customer.value()
    value["contacts"][0]["wa_id"] = "553188887777"
    post_webhook(cloud_body(value))
    customer.worker.work()
    assert customer.session.contact.name == "Maria"
