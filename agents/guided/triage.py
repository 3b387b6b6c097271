"""Triagem: greet, answer, and learn the service and the segment."""

from agents.codes import SERVICE_INTENT, TriagemCode
from agents.guided import menus
from agents.guided.choosing import chosen_now, current_service, offer, offered
from agents.guided.language import is_filler, is_no, is_pleasantry, is_thanks, is_yes, says, words
from agents.guided.matching import named, one_of, service_names, services_hinted, services_named
from agents.guided.questions import PRICE, TURNAROUND, describe
from agents.guided.turn import NOT_FOUND, Reply, Turn, paragraphs
from agents.profile import Service
from core.reasons import HandoffReason

ASK_SEGMENT = "Em qual destas áreas o seu pedido se encaixa?"
ASK_WISH = "Me conte em poucas palavras o que você procura."
WHICH_PRICE = "Depende do serviço. Qual deles?"
ANYTHING_ELSE = "Posso ajudar em algo mais? Escreva *menu* para ver as opções."
_MENU = r"menu|opcoes|catalogo|servicos|o que (?:voces|vcs) fazem|orcamento|ajuda|voltar"
_NONE = r"nenhum[a]?|outra coisa|^outros?$"


def open_question(turn: Turn) -> str:
    if ASK_SEGMENT in turn.asked:
        return f"{ASK_SEGMENT}\n{menus.numbered(_segments(turn))}"
    if service := offered(turn.profile, turn.asked):
        return offer(turn.profile, service)
    return ASK_WISH if ASK_WISH in turn.asked else _menu(turn)


def reply(turn: Turn) -> Reply:
    if ASK_SEGMENT in turn.asked:
        return _segment_answer(turn)
    service = chosen_now(turn)
    if service and turn.answer:
        return turn.stay(turn.answer, offer(turn.profile, service))
    if service:
        return _go_on(turn, service)
    if turn.answer:
        hints = services_hinted(turn.profile, turn.text)
        if service := hints[0] if len(hints) == 1 else current_service(turn):
            return turn.stay(turn.answer, offer(turn.profile, service))
        return turn.stay(turn.answer, ANYTHING_ELSE if turn.asked else _menu(turn))
    return _for_the_operator(turn) or _navigate(turn) or _search(turn)


def _ask(*parts: str) -> Reply:
    return Reply(TriagemCode.NEED_MORE_INFO, paragraphs(*parts))


def _menu(turn: Turn, lead: str = "Como posso ajudar?", start: int = 0) -> str:
    services = turn.profile.services
    if not services:
        return ASK_WISH
    return f"{lead} Responda com o número ou o nome:\n" + menus.service_menu(
        turn.profile, services, start
    )


def _for_the_operator(turn: Turn) -> Reply | None:
    """A first message that asks for nothing new continues what an operator was saying."""
    returning = turn.briefing.returning
    if not returning or not returning.operator_message or turn.briefing.just_arrived:
        return None
    earlier = turn.all_said.removesuffix(turn.text)
    if not is_pleasantry(earlier) or (is_pleasantry(turn.text) and not is_yes(turn.text)):
        return None
    if says(f"{_MENU}|novo pedido", turn.text) and not says("o orcamento", turn.text):
        return None
    if services_hinted(turn.profile, turn.text) or (turn.asked and len(words(turn.text)) < 2):
        return None
    lead = f"Vi que você estava falando com {returning.operator or 'a nossa equipe'}."
    return turn.hand_off(HandoffReason.AFTER_SALES, lead)


def _navigate(turn: Turn) -> Reply | None:
    text, shown = turn.text, menus.options(turn.asked)
    if menus.MORE in turn.asked and says(r"^(?:ver |mostrar? )?mais(?: opcoes)?$|^outros$", text):
        return _ask(_menu(turn, "Também temos estes.", max(shown)))
    if turn.asked and (menus.position(text) == 0 or says(_NONE, text)):
        return _ask(ASK_WISH)
    if is_no(text) and offered(turn.profile, turn.asked):
        return turn.stay(f"Tudo bem! {ANYTHING_ELSE}")
    if is_no(text) and shown:
        return _ask(ASK_WISH)
    if turn.asked and (is_thanks(text) or is_no(text)):
        return turn.stay("Estamos à disposição! Quando precisar, é só escrever.")
    if is_filler(text) and words(text):
        return _ask(open_question(turn))
    return None


def _search(turn: Turn) -> Reply:
    profile, text = turn.profile, turn.text
    found = services_named(profile, text) or services_hinted(profile, text)
    if len(found) == 1:
        return _ask(describe(found[0]), offer(profile, found[0]))
    if found:
        menu = menus.service_menu(profile, found[: menus.PAGE])
        narrow = "Há outros parecidos: se não for um destes, escreva o nome completo."
        return _ask(f"Qual destes você procura?\n{menu}", narrow if found[menus.PAGE :] else "")
    if ASK_WISH in turn.asked and words(text) and not says("menu|voltar", text):
        return _not_in_the_catalog(turn)
    if says(f"{PRICE}|{TURNAROUND}", text) and profile.services:
        return _ask(_menu(turn, WHICH_PRICE))
    if not turn.asked or says(_MENU, text):
        return _ask(_menu(turn))
    if says("fazem|vendem|oferecem|trabalham com|quero|preciso de", text):
        return turn.unsure(_menu(turn, "É algum destes?"), NOT_FOUND)
    return turn.unsure(open_question(turn))


def _not_in_the_catalog(turn: Turn) -> Reply:
    if not turn.profile.services:  # with no catalog, only a person can tell
        return turn.hand_off(HandoffReason.UNCERTAINTY, "Anotado!")
    text = "Infelizmente não oferecemos isso hoje, mas deixei o seu interesse registrado."
    wish = " ".join(turn.text.split())[:200]
    return Reply(TriagemCode.OUT_OF_PORTFOLIO, text, {"out_of_scope_service": wish})


def _segments(turn: Turn) -> dict[str, str]:
    """By label: PESSOA_FISICA reads "Pessoa fisica", and B2B stays."""
    return {
        (s.replace("_", " ").capitalize() if s.isupper() and len(s) > 3 else s): s
        for s in turn.profile.company.segments
    }


def _go_on(turn: Turn, service: Service) -> Reply:
    segments = _segments(turn)
    # A word of the service's own name says nothing about the customer.
    own = " ".join(service_names(service))
    candidates = [label for label in segments if not named(own, [label], lambda s: [s])]
    found = named(turn.all_said, candidates, lambda s: [s]) if len(segments) > 1 else [*segments]
    if len(found) == 1:
        return _classified(segments[found[0]])
    if not segments or turn.briefing.facts.segment in segments.values():
        return _classified(turn.briefing.facts.segment)
    return _ask(f"*{service.name}*, certo! {ASK_SEGMENT}\n{menus.numbered(segments)}")


def _segment_answer(turn: Turn) -> Reply:
    segments = _segments(turn)
    labels = list(segments)
    if label := menus.pick(turn.statements, labels) or one_of(turn.statements, labels):
        return _classified(segments[label])
    if turn.answer or is_filler(turn.text):
        return turn.stay(turn.answer, open_question(turn))
    if service := chosen_now(turn):
        return _go_on(turn, service)
    return _ask(_menu(turn)) if says("menu|voltar", turn.text) else turn.unsure(open_question(turn))


def _classified(segment: str) -> Reply:
    data = {"intent": SERVICE_INTENT} | ({"segment": segment} if segment else {})
    return Reply(TriagemCode.SEGMENT_INTENT_OK, "Certo!", data)
