import re

import pytest

from tests.demo.test_simulator import CUSTOMER, send
from tests.support.servers import wait_until

GRAPH = "/demo/simulators/graph/v25.0"
NUMBER = f"{GRAPH}/200000000000001"
TOKEN = {"Authorization": "Bearer demo-access-token"}


def upload(demo, content, mime_type):
    fields = {"messaging_product": "whatsapp", "type": mime_type}
    return demo.http.post(f"{NUMBER}/media", data=fields, files={"file": content}, headers=TOKEN)


def chat(demo, wa_id):
    return demo.http.get(f"/demo/phones/{wa_id}/chat/").text


def test_it_gives_an_upload_back_only_with_the_token(demo):
    address = f"{GRAPH}/{upload(demo, b'%PDF', 'application/pdf').json()['id']}"
    found = demo.http.get(address, headers=TOKEN).json()
    assert (found["mime_type"], found["file_size"]) == ("application/pdf", 4)
    assert demo.http.get(found["url"], headers=TOKEN).content == b"%PDF"
    assert [demo.http.get(url).status_code for url in (address, found["url"])] == [401, 401]
    assert upload(demo, b"", "application/pdf").json()["error"]["code"] == 100


def test_it_shows_a_web_page_only_as_a_download(demo):
    file = {"id": upload(demo, b"<html>", "text/html").json()["id"], "filename": "laudo.html"}
    assert send(demo, type="image", image=file).json()["error"]["code"] == 100
    assert send(demo, type="document", document=file).status_code == 200
    link = re.findall(r'href="([^"]+)" download', chat(demo, CUSTOMER))[-1]
    assert demo.http.get(link).headers["Content-Disposition"] == 'attachment; filename="laudo.html"'


def test_it_describes_its_own_number_alone(demo):
    assert demo.http.get(NUMBER, headers=TOKEN).json()["display_phone_number"] == "+554130000000"
    assert demo.http.get(f"{GRAPH}/1", headers=TOKEN).json()["error"]["code"] == 100


def test_it_delivers_its_template_outside_the_window(demo):
    listing = demo.http.get(f"{GRAPH}/100000000000001/message_templates", headers=TOKEN)
    [listed] = listing.json()["data"]
    template = {"name": listed["name"], "language": {"code": listed["language"]}}
    body = [{"type": "body", "parameters": [{"type": "text", "text": "Rita"}]}]
    customer = demo.new_customer()

    def send_template(**changes):
        return send(demo, to=customer, type="template", template=template | changes).json()

    assert send_template()["error"]["code"] == 132000
    assert send_template(name="outro", components=body)["error"]["code"] == 132001
    send_template(components=body)
    assert "Olá, Rita! Temos novidades" in chat(demo, customer)


def test_it_lets_the_product_learn_its_template(demo):
    names = wait_until(lambda: demo.sql("SELECT name FROM conversations_template"), "the sync")
    assert names == [("retomar_atendimento",)]


def test_it_shows_typing_until_the_reply(demo):
    written = "SELECT wamid FROM simulators_bubble WHERE phone_id = ? AND NOT from_business"
    receipt = {"status": "read", "message_id": demo.sql(written, CUSTOMER)[-1][0]}
    send(demo, **receipt, typing_indicator={"type": "text"})
    assert "phone-typing" in chat(demo, CUSTOMER)
    send(demo)
    send(demo, **receipt)
    assert "phone-typing" not in chat(demo, CUSTOMER)


@pytest.mark.parametrize("content", [b"", b"<svg>", b"OggS" + bytes(5 * 2**20)], ids=len)
def test_it_refuses_a_file_that_the_phone_cannot_send(demo, content):
    demo.http.get("/demo/", follow_redirects=True)
    headers = {"X-CSRFToken": demo.http.cookies["csrftoken"]}
    address = f"/demo/phones/{CUSTOMER}/files/"
    response = demo.http.post(address, files={"file": content}, headers=headers)
    assert response.status_code == 400
    assert "5 MB" in response.text
