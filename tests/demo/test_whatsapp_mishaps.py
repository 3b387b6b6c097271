"""The running product against a simulated Meta that refuses, hangs or loses an operator's sends."""

from uuid import UUID

import pytest

from tests.support.pictures import png
from tests.support.servers import wait_until

KINDS = ["text", "image", "document", "template"]
LONGER_THAN_WE_WAIT = 17


class Chat:
    def __init__(self, demo):
        self.demo, self.wa_id = demo, demo.new_customer()
        demo.ask(self.wa_id, "Oi")
        find = "SELECT id FROM conversations_session WHERE reply_to = ?"
        ((self.session,),) = demo.sql(find, self.wa_id)
        self.address = f"/inbox/{UUID(self.session)}/"
        demo.post("/demo/enter/", role="operator")
        assert demo.post(f"{self.address}take/").status_code < 400
        wait_until(lambda: demo.sql("SELECT 1 FROM conversations_template"), "the templates")

    def send(self, kind):
        route, fields, files = {
            "text": ("send", {"text": "Segue", "last_seen_message_id": 10**9}, None),
            "image": ("upload", {}, {"file": ("gel.png", png())}),
            "document": ("upload", {}, {"file": ("laudo.pdf", b"%PDF-1.7")}),
            "template": (
                "template",
                {"name": "retomar_atendimento", "language": "pt_BR", "body.1": "Rita"},
                None,
            ),
        }[kind]
        headers = {"X-CSRFToken": self.demo.http.cookies["csrftoken"]}
        address = f"{self.address}{route}/"
        response = self.demo.http.post(address, data=fields, files=files, headers=headers)
        assert response.status_code == 204, response.text

    def wait_for(self, status):
        """The reply's error, once it has that status."""
        find = """SELECT error FROM conversations_message
                  WHERE session_id = ? AND author = 'operator' AND status = ?"""
        found = wait_until(lambda: self.demo.sql(find, self.session, status), status, timeout=90)
        return found[0][0]

    @property
    def arrived(self):
        """The kinds of what reached the phone after the bot's answer."""
        find = "SELECT kind FROM simulators_bubble WHERE phone_id = ? AND from_business ORDER BY id"
        return [kind for (kind,) in self.demo.sql(find, self.wa_id)[1:]]


@pytest.fixture
def chat(demo):
    yield Chat(demo)
    demo.http.cookies.clear()


@pytest.mark.parametrize("kind", KINDS)
def test_a_passing_refusal_ends_in_one_delivery(demo, chat, kind):
    with demo.mishap("whatsapp", "refuse", code=131016):
        chat.send(kind)
        waiting = "SELECT 1 FROM conversations_message WHERE session_id = ? AND error_code = ?"
        wait_until(lambda: demo.sql(waiting, chat.session, "131016"), "the reason")
    chat.wait_for("delivered")
    assert chat.arrived == [kind]


@pytest.mark.parametrize(
    ("kind", "code", "words"),
    [
        ("text", 131026, "não consegue entregar"),
        ("image", 131053, "recusou o arquivo"),
        ("document", 131053, "recusou o arquivo"),
        ("template", 132015, "recusou o modelo"),
    ],
)
def test_a_final_refusal_is_explained_in_the_thread(demo, chat, kind, code, words):
    with demo.mishap("whatsapp", "refuse", code=code):
        chat.send(kind)
        chat.wait_for("failed")
    assert words in demo.http.get(chat.address).text
    assert chat.arrived == []


def test_a_revoked_token_is_shown_until_a_send_works(demo, chat):
    problem = "SELECT problem FROM conversations_number"
    with demo.mishap("whatsapp", "revoke"):
        chat.send("text")
        wait_until(lambda: demo.sql(problem) == [("credentials",)], "the problem")
    chat.send("document")
    wait_until(lambda: demo.sql(problem) == [("",)], "its end")
    assert chat.arrived == ["document"]


def test_a_send_that_lands_after_we_hung_up_is_found_and_not_repeated(demo, chat):
    with demo.mishap("whatsapp", "late", seconds=LONGER_THAN_WE_WAIT):
        chat.send("text")
        chat.wait_for("delivered")
    assert chat.arrived == ["text"]


def test_a_lost_send_stays_unknown(demo, chat):
    with demo.mishap("whatsapp", "lose", seconds=1):
        chat.send("text")
        assert chat.wait_for("unknown")
    assert chat.arrived == []
