import hashlib

import httpx2
import pytest
from django.utils.http import urlsafe_base64_encode

from tests.support.servers import wait_until

API = "/demo/simulators/meli"
CLAIMS = "/post-purchase/v1/claims"
CLIENT = {"client_id": "5000000000000001", "client_secret": "demo-client-secret"}
TUBES = "MLB4000000003"
SELLER, BUYER = 3000000001, 3000000002


def authorize(demo, verifier, **changes):
    query = {
        "response_type": "code",
        "client_id": CLIENT["client_id"],
        "redirect_uri": f"{demo.url}/back/",
        "state": "mine",
        "code_challenge": urlsafe_base64_encode(hashlib.sha256(verifier.encode()).digest()),
        "code_challenge_method": "S256",
    }
    return demo.post(f"{API}/authorization?{httpx2.QueryParams(query | changes)}", allow="")


def exchange(demo, consent, verifier):
    code = httpx2.URL(consent.headers["Location"]).params["code"]
    grant = {"code": code, "code_verifier": verifier, "redirect_uri": f"{demo.url}/back/"}
    return token(demo, grant_type="authorization_code", **grant)


def token(demo, **form):
    return demo.http.post(f"{API}/oauth/token", data=CLIENT | form).json()


@pytest.fixture(scope="module")
def api(demo):
    access = exchange(demo, authorize(demo, "v"), "v")["access_token"]
    headers = {"Authorization": f"Bearer {access}"}
    with httpx2.Client(base_url=demo.url + API, headers=headers, trust_env=False) as client:
        yield client


@pytest.fixture
def order(demo):
    bought = demo.post(f"/demo/market/listings/{TUBES}/buy/")
    order = bought.headers["Location"].split("/")[-2]
    demo.post(f"/demo/market/purchases/{order}/write/", text="Já enviou?")
    return order


@pytest.fixture
def claim(demo, api, order):
    demo.post(f"/demo/market/purchases/{order}/claim/", reason="PDD9549")
    return f"{CLAIMS}/{api.get(f'/orders/{order}').json()['mediations'][0]['id']}"


def send(api, order, text, to=BUYER):
    body = {"from": {"user_id": str(SELLER)}, "to": {"user_id": str(to)}, "text": text}
    return api.post(f"/messages/packs/{order}/sellers/{SELLER}", json=body)


def test_it_trades_a_code_once_and_only_for_its_verifier(demo):
    consent = authorize(demo, "right")
    assert consent.headers["Location"].endswith("state=mine")
    assert exchange(demo, consent, "wrong")["error"] == "invalid_grant"
    assert exchange(demo, consent, "right")["user_id"] == SELLER
    assert exchange(demo, consent, "right")["error"] == "invalid_grant"


@pytest.mark.parametrize("name", ["client_id", "redirect_uri", "code_challenge"])
def test_it_refuses_an_incomplete_authorization(demo, name):
    assert authorize(demo, "v", **{name: ""}).status_code == 400


def test_it_lets_a_refresh_token_work_once(demo):
    first = exchange(demo, authorize(demo, "v"), "v")["refresh_token"]
    assert token(demo, grant_type="refresh_token", refresh_token=first)["refresh_token"] != first
    assert token(demo, grant_type="refresh_token", refresh_token=first)["error"] == "invalid_grant"


def test_it_wants_a_token_and_knows_no_other_resources(demo, api):
    assert demo.http.get(f"{API}/items/{TUBES}").status_code == 401
    assert api.get(f"/items/{TUBES}").json()["price"] == 79.9
    for path in ("/items/MLB1", "/questions/1", "/packs/1", "/missed_feeds"):
        assert api.get(path).json()["error"] == "not_found"


def test_it_takes_one_answer_and_tells_the_product(demo, api):
    demo.post(f"/demo/market/listings/{TUBES}/ask/", text="Cabem na minha centrífuga?")
    search = {"item": TUBES, "status": "UNANSWERED", "sort_types": "DESC"}
    asked = api.get("/questions/search", params=search).json()["questions"][0]["id"]
    draft = "SELECT status FROM sac_draft WHERE external_id = ?"
    wait_until(lambda: demo.sql(draft, str(asked)), "the draft")

    answer = {"question_id": asked, "text": "Cabem."}
    assert api.post("/answers", json=answer | {"text": "a" * 2001}).status_code == 400
    assert api.post("/answers", json=answer).json()["answer"]["text"] == "Cabem."
    assert api.post("/answers", json=answer).json()["error"] == "not_unanswered_question"
    wait_until(lambda: demo.sql(draft, str(asked)) == [("obsolete",)], "the draft to lapse")


def test_it_marks_a_thread_read_unless_told_not_to(api, order):
    thread, unread = f"/messages/packs/{order}/sellers/{SELLER}", "/messages/unread?role=seller"
    api.get(f"{thread}?mark_as_read=false")
    assert order in api.get(unread).text
    api.get(thread)
    assert order not in api.get(unread).text


def test_it_refuses_the_messages_that_mercado_livre_refuses(api, order):
    for text in ("a" * 351, "Já vai…", "a\r\nb", " "):
        assert send(api, order, text).status_code == 400
    assert send(api, order, "Olá", to=1).status_code == 400
    assert send(api, order, "ã" * 350).status_code == 201


def test_it_refunds_once_and_then_blocks_the_thread(demo, api, order, claim):
    assert api.post(f"{claim}/expected-resolutions/refund").json()["status"] == "closed"
    assert api.post(f"{claim}/expected-resolutions/refund").status_code == 400
    assert send(api, order, "Olá").status_code == 403
    assert demo.post(f"/demo/market/purchases/{order}/write/", text="Oi").status_code == 400


def test_it_leaves_a_partial_refund_to_the_buyer(demo, api, order, claim):
    offer = f"{claim}/expected-resolutions/partial-refund"
    assert api.post(offer, json={"percentage": 100}).status_code == 400
    assert api.post(offer, json={"percentage": 30}).json()["status"] == "opened"
    demo.post(f"/demo/market/purchases/{order}/offer/", accept="")
    assert api.get(claim).json()["status"] == "closed"
    assert "R$ 23,97" in demo.http.get(f"/demo/market/purchases/{order}/").text


def test_it_lets_the_seller_write_only_to_the_mediator_in_a_dispute(api, claim):
    assert api.post(f"{claim}/actions/open-dispute").json()["stage"] == "dispute"
    for role, status in (("complainant", 400), ("mediator", 201)):
        message = {"receiver_role": role, "message": "Olá"}
        assert api.post(f"{claim}/actions/send-message", json=message).status_code == status


@pytest.mark.parametrize("text", [" ", "a" * 2001, "a\0"], ids=len)
def test_it_refuses_a_question_that_no_page_would_send(demo, text):
    assert demo.post(f"/demo/market/listings/{TUBES}/ask/", text=text).status_code == 400


def test_it_refuses_as_many_sends_as_asked(demo, api, order):
    with demo.mishap("mercadolivre", "refuse", code=429, times=2):
        assert [send(api, order, "Olá").status_code for _ in range(3)] == [429, 429, 201]


@pytest.mark.parametrize(("kind", "status", "lands"), [("late", 201, True), ("lose", 504, False)])
def test_it_hangs_and_then_delivers_or_loses_a_send(demo, api, order, kind, status, lands):
    with demo.mishap("mercadolivre", kind, seconds=1):
        assert send(api, order, "Sai hoje").status_code == status
    assert ("Sai hoje" in demo.http.get(f"/demo/market/purchases/{order}/").text) == lands


@pytest.mark.parametrize("asked", [{"kind": "decline"}, {"kind": "late", "seconds": 9999}])
def test_it_refuses_a_mishap_that_it_cannot_stage(demo, asked):
    assert demo.post("/demo/mishaps/whatsapp/", **asked).status_code == 400
    assert demo.sql("SELECT * FROM simulators_mishap") == []
