import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from conversations.customers import opt_out
from conversations.models import Contact
from core.models import Job
from handoff.actions.team import teamwork
from handoff.models import WebhookEndpoint, webhook_types
from handoff.notifications.notices import DESCRIBE
from tests.support.admin_pages import inputs_of, signed_in, submit
from tests.support.company import set_policy
from tests.support.providers import says
from tests.support.queries import recorded_queries
from tests.support.staff import SECRET


def ask_for(*types, personal_data=True):
    endpoint = WebhookEndpoint.objects.get()
    endpoint.types, endpoint.personal_data = list(types), personal_data
    endpoint.save()


def told(hook):
    return [call.body["type"] for call in hook.received]


def test_every_type_has_words():
    assert webhook_types.ALL.keys() <= DESCRIBE.keys()


def test_by_default_it_gets_and_costs_nothing_new(hook, customer, ana, work):
    customer.reach("TRIAGE")
    with recorded_queries() as queries:
        customer.ask("Mais uma", triagem=says(1))
    assert not [query for query in queries if "webhookendpoint" in query]
    customer.reach("HUMAN", ana)
    work()

    assert told(hook) == ["handoff.created"]
    assert Job.objects.filter(kind="notification.webhook").count() == 1


@pytest.mark.parametrize("personal_data", [True, False])
def test_a_messages_text_is_personal_data(hook, customer, personal_data):
    ask_for("message.received", personal_data=personal_data)
    customer.ask("Quero falar com alguém", triagem=says(3))

    (call,) = hook.received
    assert call.body["type"] == "message.received"
    assert call.body["data"]["session_id"] == str(customer.session.pk)
    for personal in ("Quero falar", customer.phone, customer.name):
        assert (personal in call.raw.decode()) is personal_data


def test_it_follows_a_conversation_on_request(hook, customer, ana, bia, api, work):
    set_policy(ask_rating=True)
    ask_for(*webhook_types.ON_REQUEST.keys() - {"message.received"})
    customer.reach("CONFIRM").ask("Sim", coleta=says(4))
    session = customer.session
    api("POST", f"sessions/{session.pk}/takeover/", {})
    work()
    teamwork.transfer(session.pk, user=ana, to="bia")
    api("POST", f"sessions/{session.pk}/messages/", {"text": "Pronto!"}, user=bia)
    work()
    api("POST", f"sessions/{session.pk}/close/", {}, user=bia)
    work()
    customer.write("5")
    opt_out.mark(session.contact, opt_out.ALL, timezone.now(), source="api")
    work()

    assert told(hook) == [
        "session.confirmed",
        "session.taken",
        "session.transferred",
        "session.rated",
        "contact.opted_out",
    ]
    assert hook.received[-2].body["data"]["rating"] == 5
    assert hook.received[-1].body["data"]["opted_out"] == "all"


def test_the_admin_has_the_defaults_ticked(hook):
    admin, endpoint = signed_in("admin"), WebhookEndpoint.objects.all()
    page = f"/admin/handoff/webhookendpoint/{endpoint.get().pk}/change/"
    assert inputs_of(admin.get(page))["types"] == list(webhook_types.BY_DEFAULT)
    assert submit(admin, page).status_code == 302
    assert endpoint.get().types == []

    submit(admin, page, types=["session.rated"])
    assert "Tick at least one" in submit(admin, page, types=[]).text
    assert endpoint.get().types == ["session.rated"]


def test_the_company_file_names_a_type_that_does_not_exist(company, tmp_path):
    file = tmp_path / "company.yaml"
    entry = f"webhooks:\n  - url: https://example.com/erp\n    secret: {SECRET}\n    types: "
    file.write_text(entry + "[message.recieved]\n")
    with pytest.raises(CommandError, match=r"message\.recieved"):
        call_command("import_company", file)

    file.write_text(entry + "[message.received]\n")
    call_command("import_company", file)
    assert WebhookEndpoint.objects.get().types == ["message.received"]


def test_a_headline_has_the_registered_name_before_the_profiles(hook, customer):
    customer.reach("TRIAGE")
    Contact.objects.update(name="Mãe do Théo", fields={"nome": "Maria Exemplo"})
    ask_for("message.received")
    customer.ask("Mais uma", triagem=says(1))

    (call,) = hook.received
    assert call.body["text"].startswith("Maria Exemplo ")
