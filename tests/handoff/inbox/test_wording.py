from conversations.models import Number
from handoff.actions.team import teamwork
from handoff.inbox.filters import Filters
from sac.models import Draft
from tests.support.inbox import conversation, say


def test_it_does_not_say_that_someone_transferred_to_themselves(desk, bia, sofia):
    session = conversation(state="HUMAN", operator=bia)
    teamwork.transfer(session.pk, user=sofia, to="sofia")
    assert "Sofia passou a conversa para si" in desk.get(session.get_absolute_url()).text


def test_it_names_the_number_on_rows_only_among_several(desk):
    Number.objects.exclude(pk=conversation().number_id).delete()
    assert "Escreveu para principal" not in desk.get("/inbox/").text
    Number.objects.create(instance="filial")
    assert "Escreveu para principal" in desk.get("/inbox/").text


def test_it_lists_each_reason_once_for_both_channels(desk, store):
    menu = next(menu for menu in Filters().menus() if menu.name == "reason")
    labels = [str(label) for label in menu.options.values()]
    assert len(labels) == len(set(labels))

    session = conversation(handoff_reason="incerteza")
    conversation(handoff_reason="reclamacao")
    draft = Draft.objects.create(
        account=store.account, kind=Draft.Kind.QUESTION, external_id="1", reason="low_confidence"
    )
    for reason in ("incerteza", "low_confidence"):
        assert set(desk.get(f"/inbox/?reason={reason}").context["listing"].rows) == {session, draft}


def test_it_labels_the_apps_automatic_greeting(desk):
    session = conversation()
    say(session, "Agradecemos o contato", "operator", "sent", details={"automatic": True})
    assert "Resposta automática" in desk.get(session.get_absolute_url()).text
