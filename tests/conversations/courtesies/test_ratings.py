import pytest

from conversations.courtesies import scores
from conversations.models import Message
from core.work.lanes import Lane
from handoff.actions import closing, replying
from handoff.actions.team import teamwork, transfers
from tests.support.changes import edit
from tests.support.company import set_policy
from tests.support.providers import SEND, says
from tests.support.teams import department


@pytest.fixture
def served(customer, ana, work, providers):
    set_policy(ask_rating=True)
    replying.reply(customer.reach("HUMAN", ana).session.pk, user=ana, text="Resolvido.")
    work()
    providers.script(triagem=says(1))
    return customer


@pytest.fixture
def asked(served, ana, work):
    closing.close(served.session.pk, user=ana)
    work()
    return served


def ratings(customer):
    return [session.rating for session in customer.sessions]


def requests():
    return Message.objects.filter(purpose="rating")


@pytest.mark.parametrize(
    ("text", "score"),
    {
        "5": 5, " 4. ": 4, "Nota 3": 3, "nota: 2": 2, "5 estrelas!": 5, "Cinco": 5, "5/5": 5,
        "5️⃣": 5, "⭐⭐⭐⭐": 4, "5, muito obrigada!": 5, "dou nota um": 1, "05": 5,
        "1 péssimo atendimento": 1, "Obrigado, nota 5 👍": 5,
        **{option: place for place, option in enumerate(scores.OPTIONS, 1)},
        **dict.fromkeys([
            "Quero mais 5 amostras", "10", "0", "6", "4,5", "3 ou 4", "5?", "1 minuto", "R$ 5",
            "um abraço", "obrigado", "⭐", "", "-1", "15", "2 de manhã", "5%", "5/10",
            "2, ainda não chegou",
        ]),
    }.items(),
)  # fmt: skip
def test_it_reads_a_score(text, score):
    assert scores.read(text) == score


def test_it_stores_the_answer_and_opens_no_conversation(asked, worker):
    worker.wait(3600)
    asked.write("Nota 4")
    asked.write("obrigado")
    assert (ratings(asked), len(asked.sends), requests().get().status) == ([4], 3, "sent")

    edit(asked, Message.objects.get(handled_by="rating"), "Nota 5")
    assert ratings(asked) == [5]
    worker.wait(3600)
    asked.write("2")
    assert ratings(asked) == [5, None]


def test_it_takes_anything_else_as_a_message_and_then_only_a_press(asked):
    asked.write("Quero mais 5 amostras")
    asked.write("2")
    assert ratings(asked) == [None, None]

    press = {"type": "list_reply", "list_reply": {"id": "4", "title": scores.OPTIONS[3]}}
    sends, context = len(asked.sends), {"id": requests().get().provider_id}
    asked.write(type="interactive", interactive=press, context=context)
    assert (ratings(asked), len(asked.sends)) == ([4, None], sends)


def test_it_takes_no_stale_answer(asked, worker):
    worker.wait(3 * 24 * 3600)
    asked.write("5")

    assert ratings(asked) == [None, None]


@pytest.mark.parametrize("how", ["spam", "bulk", "force", "link", "off", "opted_out", "late"])
def test_it_does_not_ask_after(served, ana, root, worker, how):
    pk = served.session.pk
    if how == "off":
        set_policy(ask_rating=False)
    elif how == "opted_out":
        served.write("PARE")
    elif how == "late":
        worker.wait(25 * 3600)
    if how == "bulk":
        teamwork.close_many({pk: None}, user=ana)
    elif how == "force":
        closing.force_close(pk, user=root, reason="Travou")
    elif how == "link":
        transfers.to_department(pk, user=ana, department=department("financeiro").code)
    else:
        closing.close(pk, user=ana, outcome="spam" if how == "spam" else "")

    assert (served.sessions[0].state, served.sessions[0].rating_asked_at) == ("CLOSED", None)
    assert not requests()


def test_it_does_not_ask_one_who_was_only_dismissed(customer, ana):
    set_policy(ask_rating=True)
    teamwork.take_and_close(customer.reach("HANDOFF_PENDING").session.pk, user=ana)

    assert not requests()


def test_it_asks_one_who_was_served_without_a_written_reply(customer, ana):
    set_policy(ask_rating=True)
    closing.close(customer.reach("HUMAN", ana).session.pk, user=ana)

    assert requests()


def test_it_drops_the_request_if_the_customer_writes_first(served, ana, worker):
    worker.jammed.add(Lane.SEND)
    closing.close(served.session.pk, user=ana)
    served.write("2")
    worker.jammed.clear()
    worker.work()

    assert (ratings(served), requests().get().status) == ([None, None], "cancelled")


def test_it_bothers_nobody_when_the_request_fails(served, ana, providers, work):
    providers.on("POST", SEND, (400, {"error": {"code": 131026}}))
    closing.close(served.session.pk, user=ana)
    work()

    assert requests().values_list("status", "needs_attention").get() == ("failed", False)
