"""The conversations under way at first start, played through the webhook like any other."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from conversations.customers.labels import labels_named
from conversations.models import Message, Session
from conversations.sessions.selectors import sessions_of
from conversations.states import BOT_STATES
from core.errors import Refusal
from core.models import Role
from core.work.stopping import stopping
from demo import cast, suggestions
from demo.simulators.models import Phone
from demo.simulators.whatsapp import phones
from handoff.actions import closing, ownership, replying

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 30
MAX_TURNS = 20


class Stalled(Exception):
    pass


def current_session(phone: Phone) -> Session | None:
    return sessions_of(phone.wa_id).order_by("-created_at").first()


def wait_until(happened: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not happened():
        if time.monotonic() > deadline:
            raise Stalled("nothing happened in time")
        if stopping.wait(0.05):
            raise Stalled("the demo is stopping")


def confirmed_lead(phone: Phone) -> None:
    session = _ask_bot(phone, "Bom dia! Quero um orçamento de sequenciamento Sanger")
    for _ in range(MAX_TURNS):
        lines = suggestions.next_lines(session, phone)
        if session.state not in BOT_STATES or not lines:
            break
        session = _ask_bot(phone, lines[0])
    if not session.confirmed_at:
        raise Stalled(f"the registration stopped in {session.state}")


def complaint(phone: Phone) -> None:
    _ask_bot(phone, "Quero fazer uma reclamação: meu resultado está atrasado há uma semana.")


def with_the_bot(phone: Phone) -> None:
    _ask_bot(phone, "Oi! Preciso de um orçamento de genoma completo, para pesquisa")


def with_an_operator(phone: Phone) -> None:
    _ask_bot(phone, "Boa tarde, quero falar com uma pessoa")
    session = _ask_bot(phone, "Comercial")
    _operator_answers(phone, session, "Oi! Aqui é a Ana, do laboratório. Como posso ajudar?")
    session.labels.set(labels_named(["Amostras"]))
    phones.write(phone, "Posso enviar as amostras em temperatura ambiente?")


def closed(phone: Phone) -> None:
    session = _ask_bot(phone, "Preciso da segunda via da nota. Posso falar com o financeiro?")
    text = "Claro! Acabei de enviar a segunda via para o seu e-mail."
    _operator_answers(phone, session, text, Role.SUPERVISOR)
    session.labels.set(labels_named(["Nota fiscal"]))
    closing.close(session.pk, user=cast.member(Role.SUPERVISOR), outcome=Session.Outcome.RESOLVED)
    requests = session.messages.filter(purpose=Message.Purpose.RATING)
    wait_until(requests.filter(status=Message.Status.DELIVERED).exists)
    phones.write(phone, "5")
    wait_until(Session.objects.filter(pk=session.pk, rating=5).exists)


def resolved_by_the_bot(phone: Phone) -> None:
    _ask_bot(phone, "Qual é o horário de atendimento?")
    _ask_bot(phone, "Obrigada, era só isso!")


SCENES = (confirmed_lead, complaint, with_the_bot, with_an_operator, closed, resolved_by_the_bot)


def play_all() -> None:
    customers = [cast.customer(position) for position in range(len(SCENES))]
    with ThreadPoolExecutor(len(SCENES)) as pool:
        list(pool.map(_play, SCENES, customers))


def _play(scene: Callable[[Phone], None], phone: Phone) -> None:
    try:
        if not phone.chat.exists():
            scene(phone)
    except (Stalled, Refusal) as error:
        logger.warning("The sample conversation %s is incomplete: %s", scene.__name__, error)
    finally:
        connection.close()


def _ask_bot(phone: Phone, text: str) -> Session:
    question = phones.write(phone, text)
    wait_until(phone.chat.filter(from_business=True, pk__gt=question.pk).exists)
    phones.read_chat(phone)
    return sessions_of(phone.wa_id).latest("created_at")


def _operator_answers(
    phone: Phone, session: Session, text: str, role: Role = Role.OPERATOR
) -> None:
    operator = cast.member(role)
    ownership.take_over(session.pk, user=operator)
    reply = replying.reply(session.pk, user=operator, text=text)
    wait_until(Message.objects.filter(pk=reply.pk, status=Message.Status.DELIVERED).exists)
    phones.read_chat(phone)
