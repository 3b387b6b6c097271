from datetime import timedelta

import pytest
from django.utils import timezone

from conversations.courtesies.thanks import is_bare_thanks
from conversations.models import Session
from handoff.actions import closing
from tests.support.changes import edit
from tests.support.providers import says

STICKER = {"type": "sticker", "sticker": {"id": "1", "mime_type": "image/webp"}}


@pytest.mark.parametrize(
    "text",
    [
        *["Obrigada!", "vlw", "ok obg 🙏", "MUITO OBRIGADOOO", "👍🏽", "❤️", "Valeu, boa tarde!"],
        *["obrigado pela atenção", "Agradeço!", "brigadão pessoal", "Eu que agradeço"],
        *["Obrigado pelas informações", "obrigada, tenha um bom fim de semana", "valeu aí", "🩷"],
        *["obrigada :)", "*Obrigado*…", "🙏🏻😊", "🙋‍♀️ obrigada"],
    ],
)
def test_it_knows_bare_thanks(text):
    assert is_bare_thanks(text)


@pytest.mark.parametrize(
    "text",
    [
        *["Obrigada, mas esqueci o prazo", "obrigado?", "❓", "", "...", "Bom dia", "ok", "2"],
        *["obrigado, quero cancelar", "não, obrigado", "obg 11999998888", "👍 manda o boleto"],
        *["😡", "👎🏽", "😭😭", "🤔", "💔", "🆘", "👍😡", "obrigado 🙄", "valeu :(", "obrigada :/"],
    ],
)
def test_anything_else_wants_an_answer(text):
    assert not is_bare_thanks(text)


@pytest.fixture
def served(customer, ana):
    closing.close(customer.reach("HUMAN", ana).session.pk, user=ana)
    return customer


def test_thanks_stays_in_the_ended_session(served):
    served.write("Obrigada!")
    served.write("🙏")
    assert [m.handled_by for m in served.messages[-2:]] == ["thanks", "thanks"]
    assert (len(served.sessions), len(served.received), served.session.unread) == (1, 1, 0)


@pytest.mark.parametrize("message", [{"text": "😡"}, STICKER])
def test_what_may_be_a_complaint_opens_a_session(served, providers, message):
    providers.script(triagem=says(1))
    served.write(**message)
    assert served.session.is_active


def test_later_thanks_opens_a_session_but_a_reaction_never_does(served):
    Session.objects.update(closed_at=timezone.now() - timedelta(hours=1))
    served.write(type="reaction", reaction={"message_id": "wamid.any", "emoji": "👍"})
    assert len(served.sessions) == 1
    served.ask("Obrigada!", triagem=says(1))
    assert len(served.sessions) == 2


def test_thanks_edited_into_a_request_is_answered(served, providers):
    served.write("Obrigada!")
    providers.script(triagem=says(1, "São 3 dias."))
    edit(served, served.messages[-1], "Obrigada! E o prazo?")
    assert (len(served.sessions), served.received[-1]) == (2, "São 3 dias.")
