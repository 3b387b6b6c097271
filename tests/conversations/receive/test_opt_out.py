import time

import pytest
from django.db import transaction
from django.utils import timezone

from conversations.models import Contact, Message, Template
from conversations.receive import identity
from core.errors import Conflict
from core.models import AuditEntry, Company
from core.work.lanes import Lane
from handoff.actions import closing, contact, opting_out, replying
from tests.support import templates
from tests.support.changes import edit
from tests.support.customer import cloud_body, post_webhook
from tests.support.providers import says


def opted_out(customer):
    return customer.session.contact.opted_out


def confirmations(customer):
    return customer.received.count(Company.current().text_opted_out)


def prefer(customer, value, seconds=0):
    preference = {"wa_id": customer.phone, "category": "marketing_messages", "value": value}
    preference["timestamp"] = int(time.time()) + seconds
    post_webhook(cloud_body({"user_preferences": [preference]}, field="user_preferences"))
    customer.worker.work()


def send_template(customer, user, category="UTILITY"):
    Template.objects.all().delete()
    Template.objects.filter(pk=templates.stored().pk).update(category=category)
    return replying.reply_with_template(
        customer.session.pk, user=user, name="retorno", language="pt_BR", values=templates.VALUES
    )


@pytest.mark.parametrize(
    "text",
    [
        "PARE",
        " Stop! ",
        "descadastrar",
        "Pare, por favor 🙏",
        "PARE de me mandar mensagem",
        "Sair",
        "Parar promoções",
    ],
)
def test_it_stops_at_a_whole_message_without_a_model(customer, providers, text):
    customer.write(text)
    customer.write(text)

    assert (opted_out(customer), len(customer.received), confirmations(customer)) == ("all", 1, 1)
    assert [session.state for session in customer.sessions] == ["CLOSED"]
    assert customer.session.contact.opted_out_at
    assert not providers.seen("/model/chat/completions")
    assert AuditEntry.objects.get(action="CONTACT_OPTED_OUT").data["source"] == "message"


@pytest.mark.parametrize(
    "text", ["Espero que não pare de novo", "cancelar", "SAIR", "pare?", "Pare na portaria"]
)
def test_it_leaves_other_words_to_the_bot(customer, text):
    assert customer.reach("QUALIFYING").ask(text, qualificacao=says(1, "Certo.")) == "Certo."
    assert opted_out(customer) == ""


@pytest.mark.parametrize("state", ["TRIAGE", "CONFIRM", "HANDOFF_PENDING"])
def test_it_confirms_and_keeps_the_conversation(customer, state):
    customer.reach(state).write("PARE")

    assert (opted_out(customer), confirmations(customer)) == ("all", 1)
    assert customer.session.state == state


def test_it_leaves_the_answer_to_the_person_who_has_the_conversation(customer, ana, work):
    customer.reach("HUMAN", ana)
    replying.reply(customer.session.pk, user=ana, text="Olá")
    customer.write("PARE")
    assert (opted_out(customer), confirmations(customer), customer.session.unread) == ("all", 0, 1)

    replying.reply(customer.session.pk, user=ana, text="Já tiramos você da lista.")
    work()
    assert customer.received[-1] == "Já tiramos você da lista."


def test_it_still_answers_a_later_message(customer):
    customer.write("PARE")

    assert customer.ask("Qual é o prazo?", triagem=says(5, "Três dias.")) == "Três dias."
    assert opted_out(customer) == "all"


def test_it_answers_what_an_opt_out_is_edited_into(customer, providers):
    customer.write("Pare")
    providers.script(triagem=says(5, "Combinado."))
    edit(customer, customer.messages[0], "Pare na portaria")

    assert customer.received[-1] == "Combinado."


def test_it_refuses_to_write_first(customer, ana):
    customer.write("PARE")
    session = contact.write_first(customer.session.pk, user=ana)

    with pytest.raises(Conflict) as refusal:
        replying.reply(session.pk, user=ana, text="Promoção!")
    assert refusal.value.code == "opted_out"


def test_it_cancels_a_queued_template_and_allows_one_that_answers(customer, ana, worker):
    customer.reach("HUMAN", ana)
    worker.jammed.add(Lane.SEND)
    queued = send_template(customer, ana)
    customer.write("PARE")
    worker.jammed.clear()
    worker.work()
    queued.refresh_from_db()
    assert (queued.status, queued.error_code, len(customer.sends)) == ("cancelled", "opted_out", 1)
    with pytest.raises(Conflict):
        send_template(customer, ana)

    customer.write("E o meu pedido?")
    assert send_template(customer, ana).status == "queued"
    with pytest.raises(Conflict):
        send_template(customer, ana, "MARKETING")


def test_it_checks_again_when_the_send_begins(customer, ana, work):
    queued = send_template(customer.reach("HUMAN", ana), ana)
    Contact.objects.update(opted_out="all")
    work()

    assert (Message.objects.get(pk=queued.pk).status, len(customer.sends)) == ("cancelled", 1)


def test_it_takes_cancelar_as_an_opt_out_only_after_marketing(customer, ana, work):
    customer.reach("HUMAN", ana)
    for category, expected in (("UTILITY", ""), ("MARKETING", "all")):
        send_template(customer, ana, category)
        work()
        customer.write("Cancelar")
        assert opted_out(customer) == expected


def test_it_follows_metas_preferences_by_their_times(customer, ana):
    prefer(customer, "stop", -30)  # from someone who has never written
    customer.reach("HUMAN", ana)
    prefer(customer, "resume", -60)
    assert opted_out(customer) == "marketing"
    assert send_template(customer, ana).status == "queued"
    with pytest.raises(Conflict):
        send_template(customer, ana, "MARKETING")

    prefer(customer, "resume", -10)
    prefer(customer, "stop", -20)
    assert opted_out(customer) == ""


def test_it_never_lifts_all_on_a_resume(customer):
    customer.write("PARE")
    prefer(customer, "stop", -10)
    prefer(customer, "resume")

    assert opted_out(customer) == "all"


def test_it_learns_of_a_stop_from_a_failed_template(customer, ana, work):
    sent = send_template(customer.reach("HUMAN", ana), ana, "MARKETING")
    work()
    customer.report(Message.objects.get(pk=sent.pk), "failed", errors=[{"code": 131050}])
    work()

    assert (opted_out(customer), len(customer.sends)) == ("marketing", 2)


@pytest.mark.parametrize("who", [0, 1])
def test_it_survives_a_merge(new_customer, who):
    pair = [new_customer().reach("TRIAGE"), new_customer().reach("TRIAGE")]
    pair[who].write("PARE")
    since = pair[who].session.contact.opted_out_at
    with transaction.atomic():
        kept = identity.recognise([each.phone for each in pair], timezone.now())
    kept.refresh_from_db()

    assert (kept.opted_out, kept.opted_out_at) == ("all", since)


def test_it_lets_an_operator_mark_and_lift(customer, ana, client):
    session = customer.reach("HUMAN", ana).session
    closing.close(session.pk, user=ana)
    prefer(customer, "stop")
    client.force_login(ana)
    assert client.post(f"/inbox/{session.pk}/opt-out/").status_code == 204
    assert (opted_out(customer), confirmations(customer)) == ("all", 0)

    assert client.post(f"/inbox/{session.pk}/opt-in/", {"seen": "all"}).status_code == 204
    with pytest.raises(Conflict):  # a second press on the same page
        opting_out.lift(session.pk, user=ana, seen="all")
    assert opted_out(customer) == "marketing"
    assert AuditEntry.objects.get(action="CONTACT_OPT_OUT_LIFTED").actor == ana
