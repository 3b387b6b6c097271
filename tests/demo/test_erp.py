"""The demo's lookup against its simulated ERP, from the admin's trial page."""

import html
import re

import pytest


@pytest.fixture
def look_up(demo):
    demo.post("/login/", username="admin", password="balcao-demo")
    ((lookup_id,),) = demo.sql("SELECT id FROM agents_lookup")

    def run(number):
        typed = {"phone": "(41) 99000-0001", "argument-numero": number}
        page = demo.post(f"/admin/agents/lookup/{lookup_id}/try/", **typed).text
        return html.unescape(re.search(r'<p role="status"[^>]*>([^<]*)', page)[1])

    yield run
    demo.http.cookies.clear()


def test_a_customer_has_an_order_and_cannot_see_another(look_up):
    assert "Laudo em revisão" in look_up("1001")
    assert look_up("1002") == look_up("4471") == look_up("9999")


@pytest.mark.parametrize("kind", ["fail_reads", "revoke", "web_page", "flood"])
def test_the_erp_can_fail(demo, look_up, kind):
    with demo.mishap("erp", kind):
        assert "A consulta falhou" in look_up("1001")
