import pytest

from demo.templatetags.phone import whatsapp_markup
from tests.support.servers import wait_until

CUSTOMER = "5541990000002"  # wrote in an opening scene
MESSAGES = "/demo/simulators/graph/v25.0/200000000000001/messages"


def send(demo, token="demo-access-token", **changes):
    body = {"messaging_product": "whatsapp", "to": f"+{CUSTOMER}", "text": {"body": "Olá"}}
    headers = {"Authorization": f"Bearer {token}"}
    return demo.http.post(MESSAGES, json=body | changes, headers=headers)


def test_it_accepts_a_send_and_reports_on_it_with_the_callback_data(demo):
    answer = send(demo, text={"body": "a" * 4096}, biz_opaque_callback_data="mine-7").json()
    assert answer["contacts"] == [{"input": f"+{CUSTOMER}", "wa_id": CUSTOMER}]
    assert answer["messages"][0]["id"].startswith("wamid.")
    assert "a" * 4096 in demo.http.get(f"/demo/phones/{CUSTOMER}/chat/").text

    stored = "SELECT 1 FROM conversations_webhookitem WHERE CAST(body AS TEXT) LIKE ?"
    for status in ("sent", "delivered", "read"):
        wait_until(lambda s=status: demo.sql(stored, f'%mine-7%"{s}"%'), status)


@pytest.mark.parametrize(
    ("changes", "status", "code"),
    [
        ({"token": "another"}, 401, 190),
        ({"text": {"body": "a" * 4097}}, 400, 100),
        ({"text": {"body": " "}}, 400, 100),
        ({"biz_opaque_callback_data": "a" * 513}, 400, 100),
        ({"messaging_product": None}, 400, 100),
        ({"status": "read", "message_id": "wamid.none"}, 400, 100),
        ({"to": "5541999999999"}, 400, 131030),
    ],
)
def test_it_refuses_what_meta_refuses(demo, changes, status, code):
    response = send(demo, **changes)
    assert (response.status_code, response.json()["error"]["code"]) == (status, code)


def test_it_refuses_to_write_first(demo):
    assert send(demo, to=demo.new_customer()).json()["error"]["code"] == 131047


def test_it_shows_the_product_a_reply_as_read_once_the_chat_is_open(demo):
    customer = demo.new_customer()
    demo.ask(customer, "Oi")
    replies = """SELECT m.status FROM conversations_message m JOIN conversations_session s
                 ON s.id = m.session_id WHERE author = 'bot' AND phone_number LIKE ?"""
    wait_until(lambda: demo.sql(replies, f"%{customer}") == [("delivered",)], "delivery")
    demo.http.get(f"/demo/phones/{customer}/chat/")
    wait_until(lambda: demo.sql(replies, f"%{customer}") == [("read",)], "the read receipt")


@pytest.mark.parametrize("text", ["", "  ", "a" * 4097, "a\0"], ids=len)
def test_it_refuses_a_message_that_no_phone_would_send(demo, text):
    assert demo.post(f"/demo/phones/{CUSTOMER}/send/", text=text).status_code == 400


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("*Nome:* _Ana_ ~não~", "<strong>Nome:</strong> <em>Ana</em> <s>não</s>"),
        ("*_ambos_*", "<strong><em>ambos</em></strong>"),
        ("2 * 3 * 4, a_b_c@example.com", "2 * 3 * 4, a_b_c@example.com"),
        ("*<b>*", "<strong>&lt;b&gt;</strong>"),
    ],
)
def test_it_formats_text_as_whatsapp_does(text, html):
    assert whatsapp_markup(text) == html
