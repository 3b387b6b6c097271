"""Tells a message that asks us to stop writing. Only a whole message does."""

import re
from datetime import datetime

from agents.profile import current_profile
from conversations.courtesies.queueing import chat_of, is_with_a_person, offer
from conversations.customers import opt_out
from conversations.models import Message, Session
from core.text import fold

Purpose = Message.Purpose
LONGEST = 80
_MESSAGES = r"(?:(?:as|essas|suas|mais) )?(?:mensage(?:m|ns)|msgs?|promocoes|propagandas?|ofertas)"
_PLAIN = re.compile(
    r"pare|parem|parar|stop|unsubscribe|stop promotions"
    r"|(?:quero )?(?:me )?descadastr(?:ar|e|a|o|em)(?: me)?"
    r"|(?:cancelar|cancele) (?:a )?(?:minha )?inscricao na lista|(?:quero )?sair da lista"
    r"|me (?:tire|tira|remova|remove) da lista"
    rf"|(?:par(?:e|em|ar)|interromper|cancelar) {_MESSAGES}"
    rf"|par(?:e|em|a|ar) de (?:me )?(?:mandar|enviar|receber) {_MESSAGES}"
    rf"|nao quero (?:mais receber|receber) {_MESSAGES}"
)
_POLITE = re.compile(r"\b(?:por favor|por gentileza|pfvr?|pf|obrigad[oa]|please)\b")


def asks_to_stop(message: Message, session: Session, *, in_conversation: bool) -> bool:
    if len(message.text) > LONGEST or "?" in message.text:
        return False
    words = " ".join(re.findall(r"[^\W_]+", _POLITE.sub("", fold(message.text))))
    if _PLAIN.fullmatch(words):
        return True
    if words not in ("sair", "remover", "cancelar"):
        return False
    # These also answer the bot, and "cancelar" after a notice is about the order.
    ours = chat_of(session).exclude(author=Message.Author.CUSTOMER).last()
    if ours and ours.purpose == Purpose.MARKETING:
        return True
    return words == "sair" and not in_conversation


def obey(session: Session, now: datetime) -> None:
    """The caller holds the lock. Where a person has the conversation, the answer is theirs."""
    is_news = opt_out.mark(session.contact, opt_out.ALL, now, source="message")
    if is_news and not is_with_a_person(session):
        offer(session, Purpose.OPT_OUT, current_profile().company.text_opted_out, now)
