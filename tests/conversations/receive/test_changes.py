from datetime import timedelta

from django.utils import timezone

from agents import engine
from conversations.models import WebhookItem
from conversations.receive import intake
from tests.support.changes import delete, edit, write_with
from tests.support.providers import says


def test_the_bot_answers_an_edit_of_what_it_has_answered(customer, providers):
    customer.ask("Quero 10", triagem=says(1))
    providers.script(triagem=says(1, "Cem, certo."))
    edit(customer, customer.messages[0], "Quero 100")
    assert customer.received[1:] == ["Cem, certo."]
    assert "anterior era: Quero 10] Quero 100" in providers.model_calls()[-1].text


def test_an_edit_during_the_turn_drops_the_answer_to_the_old_text(customer, providers, monkeypatch):
    ask = engine.ask

    def edited_meanwhile(*args, **kwargs):
        monkeypatch.setattr(engine, "ask", ask)
        answer = ask(*args, **kwargs)
        edit(customer, customer.messages[0], "Quero 100", work=False)
        providers.script(triagem=says(1, "Cem."))
        return answer

    monkeypatch.setattr(engine, "ask", edited_meanwhile)
    assert customer.ask("Quero 10", triagem=says(1, "Dez.")) == "Cem."


def test_late_and_repeated_edits_never_go_backwards(customer):
    message, now = customer.reach("HANDOFF_PENDING").messages[0], timezone.now()
    before = now - timedelta(seconds=5)
    for text, at in [("B", now), ("C", now), ("B", now), ("A", before), ("B", None), (None, now)]:
        edit(customer, message, text, at)
    assert (message.text, message.details["earlier_texts"]) == ("C", ["Quero uma pessoa", "B"])
    assert (customer.session.preview, len(customer.received)) == ("C", 1)


def test_an_unreadable_edit_is_said(customer):
    message = customer.reach("TRIAGE").messages[0]
    edit(customer, message, None)
    assert message.readable_text.endswith("não pôde ser lido] Mensagem 0")


def test_a_deleted_message_is_hidden_from_agents_even_where_it_was_quoted(customer, providers):
    customer.ask("minha senha é abacaxi", triagem=says(1))
    secret = customer.messages[0]
    write_with(customer, "esta", context={"id": secret.provider_id})
    assert "[em resposta a: minha senha é abacaxi] esta" in providers.model_calls()[-1].text
    delete(customer, secret)
    customer.ask("Oi", triagem=says(1))
    assert "abacaxi" not in providers.model_calls()[-1].text


def test_a_deleted_message_leaves_the_preview(customer):
    delete(customer, customer.reach("HANDOFF_PENDING").messages[0])
    assert customer.session.preview == "[mensagem apagada]"


def test_a_message_deleted_before_its_turn_needs_no_reply(customer, providers):
    customer.post("Engano")
    intake.read_items(WebhookItem.objects.get().sender)
    delete(customer, customer.messages[0])
    assert customer.messages[0].handled_by == "no_reply_due"
    assert (customer.received, providers.model_calls()) == ([], [])
