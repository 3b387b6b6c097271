"""A customer who says that this was all, or that they want no more messages."""

from agents.codes import Agent, TriagemCode
from agents.guided.ordering import quoting
from agents.guided.triage import ANYTHING_ELSE, GOODBYE
from agents.guided.turn import NO_ANSWER, NOT_FOUND, UNSURE, Reply, Turn
from agents.guided.understanding.choosing import offered
from agents.guided.understanding.language import is_no, is_pleasantry, is_thanks, says, without

OPTED_OUT = "Certo, não enviaremos mais mensagens. Se você escrever, respondemos normalmente."
_THAT_IS_ALL = r"(?:nao )?(?:(?:era|e|seria) )?(?:so isso(?: mesmo)?|mais nada|nada mais)"
_MESSAGES = r"mensage\w+|msgs?|propagandas?|promoc\w+|ofertas|nada(?: de (?:voces|vcs))?$"
_STOP = (
    rf"(?<!nao )(?:pare|parem|para|parar) de (?:me )?(?:mandar|enviar) (?:\w+ )?(?:{_MESSAGES})"
    rf"|nao (?:quero|desejo) (?:mais receber|receber mais) (?:\w+ )?(?:{_MESSAGES})"
    rf"|nao me (?:mande|mandem|envie|enviem) mais (?:{_MESSAGES})"
    r"|me (?:tir|remov|exclu)\w+ d(?:a|essa|esta|a sua) lista$|me descadastr\w+"
)


def opt_out(turn: Turn) -> Reply | None:
    return turn.stay(OPTED_OUT).adding(opt_out=True) if says(_STOP, turn.statements) else None


def resolved(turn: Turn) -> Reply | None:
    """Only after a real answer: thanks for a greeting or for an apology resolves nothing."""
    if turn.briefing.agent != Agent.TRIAGEM or turn.streak(UNSURE, NO_ANSWER, NOT_FOUND):
        return None
    codes = [line.code for line in turn.briefing.history if line.author == "bot"]
    if codes[-1:] != [TriagemCode.GENERAL_QUESTION_ANSWERED] or "?" in turn.text:
        return None
    text, is_offered = turn.text, offered(turn.profile, turn.asked) or quoting.OFFER in turn.asked
    is_all = (
        (says(_THAT_IS_ALL, text) and is_pleasantry(without(_THAT_IS_ALL, text)))
        or (is_thanks(text) and not is_offered and GOODBYE not in turn.asked)
        or (is_no(text) and ANYTHING_ELSE in turn.asked)
    )
    return turn.stay(GOODBYE).adding(resolved=True) if is_all else None
