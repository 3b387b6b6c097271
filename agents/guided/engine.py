"""What comes before any agent's own work: notes, escalation, questions and changes of subject."""

from dataclasses import replace

from agents.briefing import Briefing
from agents.codes import Agent, GlobalCode
from agents.guided import (
    buttons,
    collection,
    departments,
    endings,
    lookups,
    qualification,
    questions,
    triage,
)
from agents.guided.documents import covers, quoted_answer
from agents.guided.escalation import escalate
from agents.guided.ordering import order, quoting
from agents.guided.ordering.browsing import with_items_shown
from agents.guided.turn import Reply, Turn, paragraphs, without_notes
from agents.guided.understanding.choosing import current_service, wants_another_service
from agents.guided.understanding.language import is_no, opens_with_yes, says, split_questions, words
from agents.guided.understanding.matching import services_hinted, services_named
from agents.profile import Article
from core.reasons import HandoffReason
from core.text import storable

TEXT_ONLY = "Por aqui só consigo ler texto. Pode escrever?"
_LONGEST_INPUT = 4096  # bounds the matching; the whole message still reaches the operator

_REPLY = {
    Agent.TRIAGEM: triage.reply,
    Agent.QUALIFICACAO: qualification.reply,
    Agent.COLETA: collection.reply,
}
_OPEN_QUESTION = {
    Agent.TRIAGEM: triage.open_question,
    Agent.QUALIFICACAO: qualification.open_question,
    Agent.COLETA: collection.open_question,
}


def respond(briefing: Briefing) -> str:
    """What a model would write: the action object, a newline, and the text for the customer."""
    briefing = with_items_shown(buttons.as_typed(briefing))
    text = without_notes(storable(briefing.text))[:_LONGEST_INPUT].strip()
    prompt = Turn(briefing, text, "", "").asked.split("\n\n")[-1]
    turn = Turn(briefing, text, *split_questions(text, prompt))
    reply = _reply(turn)
    if not turn.bot_lines and reply.text and not _continues_a_conversation(briefing):
        reply = replace(reply, text=paragraphs(_greeting(briefing), reply.text))
    return buttons.with_options(reply).as_output()


def _reply(turn: Turn) -> Reply:
    briefing = turn.briefing
    if briefing.repair:  # a guard refused the reply, and the same rules would write it again
        return turn.hand_off(HandoffReason.UNCERTAINTY)
    if not turn.text and departments.ASK not in turn.asked:  # even a photo answers that menu
        if turn.streak(TEXT_ONLY) >= 2:
            return turn.hand_off(HandoffReason.REFUSES_TEXT)
        return turn.stay(TEXT_ONLY, _OPEN_QUESTION[briefing.agent](turn))
    stop = endings.opt_out(turn)
    if settled := departments.wanted(turn) or endings.resolved(turn):
        return settled.adding(opt_out=True) if stop else settled
    lookup = lookups.wanted(turn)
    if handoff := escalate(turn, consulting=lookup is not None):
        return handoff.adding(opt_out=True) if stop else departments.routed(turn, handoff)
    if stop:
        return stop
    if lookup:
        is_triage = briefing.agent == Agent.TRIAGEM
        then = triage.ANYTHING_ELSE if is_triage else _OPEN_QUESTION[briefing.agent](turn)
        return lookups.reply(turn, lookup, then)
    if briefing.facts.pending_subject_change_text and not briefing.just_arrived:
        if opens_with_yes(turn.text):
            return Reply(GlobalCode.SUBJECT_CHANGE, "Certo!", {"subject_change_confirmed": True})
        if is_no(turn.text):
            return turn.stay(
                "Certo, seguimos com este pedido.", _OPEN_QUESTION[briefing.agent](turn)
            )
    answer = _answer(turn)
    if isinstance(answer, Article):
        may_load = briefing.profile.company.context_requests and not briefing.just_arrived
        if may_load and answer not in briefing.knowledge:
            return Reply(GlobalCode.CONTEXT_NEEDED, data={"context_needed": answer.code})
        answer = answer.content
    turn = replace(turn, answer=answer)
    if quoting.is_haggling(turn) and not _is_describing(turn):  # its number is no quantity
        turn = replace(turn, answer=quoting.firm_prices(turn.profile), statements="")
    if _changes_subject(turn):
        question = briefing.profile.company.text_subject_change
        return Reply(GlobalCode.SUBJECT_CHANGE_CONFIRMATION, question)
    return _REPLY[briefing.agent](turn)


def _answer(turn: Turn) -> str | Article:
    profile, agent = turn.profile, turn.briefing.agent
    # Later on, a statement is the answer to our own question, whatever words it has.
    browsing = agent == Agent.TRIAGEM and triage.ASK_SEGMENT not in turn.asked
    text = turn.text if browsing else turn.questions
    if browsing and triage.WHICH_PRICE in turn.asked:
        text += "\npreço e prazo" if current_service(turn) else ""
    if not text:
        return ""
    if agent == Agent.COLETA and says("por ?que|pq|pra que|para que", text):
        return "Usamos esses dados para fazer o seu cadastro e dar andamento ao pedido."
    mentioned = services_named(profile, turn.text)
    article = questions.article_for(profile, text, by_hint=False)
    if article and (turn.questions or not mentioned):
        return article
    current = current_service(turn)
    hints = services_hinted(profile, text)
    services = mentioned or ([current] if current and current in (hints or [current]) else hints)
    is_only = len(profile.services) == 1 and not profile.large_catalog
    services = services or (list(profile.services) if is_only else [])
    if not mentioned and quoting.asks_the_total(turn):
        return quoting.SO_FAR
    is_for_catalog = services and questions.is_about_terms(text, services)
    may_quote = (turn.questions or not (mentioned or hints)) and not is_for_catalog
    if may_quote and (quoted := quoted_answer(turn.briefing.passages, turn.questions or text)):
        return next((a for a in profile.knowledge if covers(a.title, text)), quoted)
    hours = questions.about_hours(turn.briefing, text)
    if answer := paragraphs(questions.about_services(text, services).strip(), hours):
        return answer
    # Only words that are not a service's may point to an article.
    own = {word for s in mentioned or hints for word in words(s.name)}
    own |= {word for s in mentioned for word in words(" ".join((s.code, *s.aliases)))}
    rest = " ".join(word for word in words(text) if word not in own)
    if turn.questions or (len(words(text)) <= 3 and not own):
        return questions.article_for(profile, rest) or ""
    return ""


def _changes_subject(turn: Turn) -> bool:
    if turn.briefing.agent == Agent.TRIAGEM or turn.briefing.just_arrived:
        return False
    return not order.is_amended(turn) and wants_another_service(
        turn, describing=_is_describing(turn)
    )


def _is_describing(turn: Turn) -> bool:
    return turn.briefing.agent == Agent.COLETA and collection.is_describing(turn)


def _continues_a_conversation(briefing: Briefing) -> bool:
    return briefing.agent == Agent.TRIAGEM and briefing.just_arrived


def _greeting(briefing: Briefing) -> str:
    first = next(iter(briefing.customer_name.split()), "")
    name = f", {first.capitalize()}" if first.isalpha() and len(first) > 1 else ""
    return f"Olá{name}! Aqui é o atendimento virtual de *{briefing.profile.company.name}*."
