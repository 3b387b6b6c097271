from uuid import uuid4

import pytest
import time_machine
from django.utils import timezone
from django.utils.html import escape, strip_tags

from agents.models import Service
from conversations.models import Contact, Message, OutOfPortfolioDemand, Session
from conversations.states import State
from core.models import AuditEntry
from handoff.actions import caveats
from tests.support.admin_pages import inputs_of
from tests.support.staff import conversation, message

ADMIN = "/admin/conversations"


@pytest.fixture(autouse=True)
def logged_in(client, company, ana):
    client.force_login(ana)


def act(client, session, action, **data):
    return client.post(f"{ADMIN}/session/{session.pk}/do/{action}/", data, follow=True)


def levels(response):
    return [note.level_tag for note in response.context["messages"]]


def test_it_shows_an_operator_the_thread_and_data_as_text(client):
    session = conversation(qualification_data={"tamanho": "<i>grande</i>"})
    message(session, "<b>Olá</b>")
    page = client.get(f"{ADMIN}/session/{session.pk}/change/").text
    assert "&lt;b&gt;Olá" in page
    assert "&lt;i&gt;grande" in page
    assert "/do/take-over/" in page
    assert "/do/force-close/" not in page


def test_it_searches_and_filters(client):
    maria, jose = conversation(), conversation("TRIAGE", name="José Exemplo")

    def found(**query):
        return list(client.get(f"{ADMIN}/session/", query).context["cl"].result_list)

    assert found(q="José") == found(state__exact="TRIAGE") == [jose]
    assert found(q=f"+{maria.phone_number}") == [maria]
    assert found(contact__id__exact=maria.contact_id) == [maria]
    assert found(q=f"+{maria.phone_number}", state__exact="TRIAGE") == []


def test_it_takes_over_replies_once_and_closes(client, providers, work):
    session = conversation()
    assert levels(act(client, session, "take-over")) == ["success"]
    for _ in range(2):
        act(client, session, "reply", text="Oi\r\ntudo bem?", idempotency_key="k")
    assert Message.objects.get().text == "Oi\ntudo bem?"
    work()
    act(client, session, "close")
    assert Session.objects.get().state == "CLOSED"


def test_it_shows_a_refusal_and_hands_the_text_back(client, bia):
    response = act(client, conversation("HUMAN", operator=bia), "reply", text="Um texto longo")
    assert levels(response) == ["error"]
    assert "Um texto longo" in response.text
    assert not Message.objects.exists()


def test_it_lets_only_an_admin_force_close_with_a_reason(client, root):
    session = conversation("TRIAGE")
    assert levels(act(client, session, "force-close", reason="Teste")) == ["error"]
    client.force_login(root)
    assert levels(act(client, session, "force-close", reason=" ")) == ["error"]
    assert levels(act(client, session, "force-close", reason="Teste")) == ["success"]
    assert Session.objects.get().state == "CLOSED"


def test_it_changes_no_state_by_form_link_or_stranger(client, root):
    url = f"{ADMIN}/session/{conversation().pk}"
    client.force_login(root)
    assert client.post(f"{url}/change/", {"state": "CLOSED"}).status_code == 403
    assert client.post(f"{url}/delete/", {"post": "yes"}).status_code == 403
    assert client.get(f"{url}/do/take-over/").status_code == 405
    assert client.post(f"{ADMIN}/session/{uuid4()}/do/take-over/").status_code == 404
    client.logout()
    assert client.post(f"{url}/do/take-over/").status_code == 302
    assert Session.objects.get().state == "HANDOFF_PENDING"


def test_it_shows_a_renamed_contact_on_an_open_page(client):
    contact = conversation().contact
    client.get("/inbox/")
    with time_machine.travel(timezone.now(), tick=False):
        seen = {"version": client.get("/inbox/live/").context["version"]}
        assert client.get("/inbox/live/", seen).status_code == 204
        client.post(f"{ADMIN}/contact/{contact.pk}/change/", {"name": "Outro Nome"})
        assert "Outro Nome" in client.get("/inbox/live/", seen).text


def test_it_edits_only_the_name_and_never_bot_of_a_contact(client):
    contact = conversation().contact
    url = f"{ADMIN}/contact/{contact.pk}/change/"
    assert contact.phone in client.get(url).text
    client.post(url, {"name": "Maria", "never_bot": "on", "phone": "1"})
    saved = Contact.objects.get()
    assert (saved.name, saved.never_bot, saved.phone) == ("Maria", True, contact.phone)
    assert AuditEntry.objects.filter(action="CONTACT_CHANGED").count() == 1


def test_it_lists_out_of_portfolio_demand(client):
    OutOfPortfolioDemand.objects.create(session=conversation("OUT_OF_SCOPE"), service="Pintura")
    assert "Pintura" in client.get(f"{ADMIN}/outofportfoliodemand/").text


def test_it_shows_formatting_and_parameters_as_the_inbox_does(client, company, ana):
    session = conversation(qualification_data={"tipo_amostra": "solo"})
    message(session, "*Resumo* <b>do pedido</b>")
    client.force_login(ana)
    page = client.get(f"{ADMIN}/session/{session.pk}/change/").text
    assert "<strong>Resumo</strong> &lt;b&gt;do pedido" in page
    assert "Tipo amostra" in page


def test_never_the_bot_stops_the_bot_as_it_does_in_the_inbox(client):
    session = conversation("TRIAGE")
    queued = message(session, author="bot", status="queued")
    client.post(f"{ADMIN}/contact/{session.contact_id}/change/", {"name": "M", "never_bot": "on"})
    assert Session.objects.get().state == "HANDOFF_PENDING"
    assert Message.objects.get(pk=queued.pk).status == "cancelled"
    assert Contact.objects.values_list("name", "never_bot").get() == ("M", True)


@pytest.mark.parametrize("state", State)
def test_it_names_states_and_services(client, state):
    Service.objects.create(code="faixa_lona", name="Faixa de rua")
    session = conversation(state, service="faixa_lona")
    for url in (f"{ADMIN}/session/?q=rua", f"{ADMIN}/session/{session.pk}/change/"):
        page = strip_tags(client.get(url).text)
        assert "Faixa de rua" in page
        assert "faixa_lona" not in page
        assert state.value not in page


@pytest.mark.parametrize("action", ["close", "force-close"])
def test_it_says_before_closing_that_a_reply_failed(client, root, action):
    session = conversation("HUMAN", operator=root)
    url = f"{ADMIN}/session/{session.pk}/change/"
    client.force_login(root)
    stale = inputs_of(client.get(url)) | {"reason": "Teste"}
    message(session, author="operator", status="failed", needs_attention=True)
    refused = act(client, session, action, **stale)
    assert (levels(refused), Session.objects.get().state) == (["error"], "HUMAN")
    page = client.get(url)
    assert page.text.count(caveats.caveats(session)[0].detail) == 2
    act(client, session, action, **inputs_of(page) | {"reason": "Teste"})
    assert Session.objects.get().state == "CLOSED"


def test_it_says_that_closing_by_force_opens_a_new_conversation(client, root):
    session = conversation("TRIAGE")
    message(session, handled_by="pending")
    client.force_login(root)
    (caveat,) = caveats.caveats(session, by_force=True)
    assert caveat.code == "reopens"
    assert escape(caveat.detail) in client.get(f"{ADMIN}/session/{session.pk}/change/").text
