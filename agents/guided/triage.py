"""Triagem: greet, answer, and learn the service and the segment."""

from collections.abc import Collection

from agents.codes import SERVICE_INTENT, UNKNOWN_SEGMENT, TriagemCode
from agents.guided import menus
from agents.guided.ordering import browsing, quoting
from agents.guided.questions import PRICE, TURNAROUND, describe, is_about_terms
from agents.guided.turn import NOT_FOUND, Reply, Turn, paragraphs
from agents.guided.understanding.choosing import chosen_now, current_service, offer, offered
from agents.guided.understanding.language import (
    is_filler,
    is_no,
    is_pleasantry,
    is_thanks,
    is_yes,
    opens_with_yes,
    plain,
    says,
    words,
)
from agents.guided.understanding.matching import (
    named,
    one_of,
    service_names,
    services_hinted,
    services_named,
)
from agents.profile import Service
from core.reasons import HandoffReason

ASK_SEGMENT = "Em qual destas áreas o seu pedido se encaixa?"
ASK_WISH = "Me conte em poucas palavras o que você procura."
WHICH_PRICE = "Qual deles?"
ASK_NAME = "Escreva o nome ou o código do que você procura."
ANYTHING_ELSE = "Posso ajudar em algo mais? Escreva *menu* para ver as opções."
GOODBYE = "Estamos à disposição! Quando precisar, é só escrever."
_MENU = (
    r"menu|opcoes|catalogo|servicos|produtos(?! de)|categorias|o que (?:voces|vcs) (?:fazem|vendem)"
    r"|orcamento|ajuda|voltar"
)
_NONE = r"nenhum[a]?|outra coisa|^outros?$"


def open_question(turn: Turn) -> str:
    if ASK_SEGMENT in turn.asked:
        return f"{ASK_SEGMENT}\n{menus.numbered(_segments(turn))}"
    if service := offered(turn.profile, turn.asked):
        return offer(turn.profile, service)
    if quoting.OFFER in turn.asked:
        return quoting.OFFER
    return ASK_WISH if ASK_WISH in turn.asked else _menu(turn)


def reply(turn: Turn) -> Reply:
    if ASK_SEGMENT in turn.asked:
        return _segment_answer(turn)
    if quote := quoting.asked_for(turn):
        return quote
    service = chosen_now(turn)
    if quoting.OFFER in turn.asked and not service:
        if turn.answer:
            return turn.stay(turn.answer, quoting.OFFER)
        service = current_service(turn) if opens_with_yes(turn.text) else None
    if service and turn.answer:
        return turn.stay(turn.answer, offer(turn.profile, service))
    if service:
        return _go_on(turn, service)
    if turn.answer:
        hints = services_hinted(turn.profile, turn.text)
        if len(hints) > 1 and turn.profile.large_catalog and says(PRICE, turn.text):
            return turn.stay(turn.answer, _choice(turn, hints))
        if service := hints[0] if len(hints) == 1 else current_service(turn):
            return turn.stay(turn.answer, offer(turn.profile, service))
        return turn.stay(turn.answer, ANYTHING_ELSE if turn.asked else _menu(turn))
    return _for_the_operator(turn) or _navigate(turn) or _search(turn)


def _ask(*parts: str) -> Reply:
    return Reply(TriagemCode.NEED_MORE_INFO, paragraphs(*parts))


def _menu(turn: Turn, lead: str = "Como posso ajudar?", start: int = 0) -> str:
    services = turn.profile.services
    if turn.profile.large_catalog:
        return browsing.category_menu(turn.profile, start) if turn.profile.categories else ASK_NAME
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
    if category := turn.profile.large_catalog and browsing.chosen_category(
        turn.profile, turn.asked, text
    ):
        return _ask(_choice(turn, browsing.items_of(turn.profile, category)))
    if is_no(text) and (offered(turn.profile, turn.asked) or quoting.OFFER in turn.asked):
        return turn.stay(f"Tudo bem! {ANYTHING_ELSE}")
    if is_no(text) and shown:
        return _ask(ASK_WISH)
    if turn.asked and (is_thanks(text) or is_no(text)):
        return turn.stay(GOODBYE)
    if is_filler(text) and words(text):
        return _ask(open_question(turn))
    return None


def _search(turn: Turn) -> Reply:
    profile, text = turn.profile, turn.text
    found = services_named(profile, text) or services_hinted(profile, text)
    if not found and not turn.questions and not says(_MENU, text):
        found = browsing.closest(profile, text)
    if len(found) == 1:
        return _ask(describe(found[0]), offer(profile, found[0]))
    if found:
        return _ask(_choice(turn, found))
    if ASK_WISH in turn.asked and words(text) and not says("menu|voltar", text):
        return _not_in_the_catalog(turn)
    # With documents, a question is owed an answer or the word that there is none.
    is_owed = profile.has_documents and turn.questions and not is_about_terms(text, [])
    if says(f"{PRICE}|{TURNAROUND}", text) and _has_catalog(turn) and not is_owed:
        return _ask(_menu(turn, f"Depende do {profile.company.item_word}. {WHICH_PRICE}"))
    if not (turn.asked or is_owed) or says(_MENU, text):
        return _ask(_menu(turn))
    if says("fazem|vendem|oferecem|trabalham com|quero(?! saber)|preciso de", text):
        return turn.unsure(_menu(turn, "É algum destes?"), NOT_FOUND)
    return turn.unsure(open_question(turn))


def _choice(turn: Turn, found: list[Service]) -> str:
    menu = menus.service_menu(turn.profile, found[: menus.PAGE])
    narrow = "Há outros parecidos: se não for um destes, escreva o nome completo."
    return paragraphs(f"Qual destes você procura?\n{menu}", narrow if found[menus.PAGE :] else "")


def _has_catalog(turn: Turn) -> bool:
    return turn.profile.large_catalog or bool(turn.profile.services)


def _not_in_the_catalog(turn: Turn) -> Reply:
    if not _has_catalog(turn):  # with no catalog, only a person can tell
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
    own = _mentioned(" ".join(service_names(service)), segments)
    found = [label for label in _mentioned(turn.all_said, segments) if label not in own]
    if len(segments) == 1 or len(found) == 1:
        return _classified(segments[next(iter(found or segments))])
    if not segments or turn.briefing.facts.segment in segments.values():
        return _classified(turn.briefing.facts.segment)
    if not _mentioned(f"{service.price} {service.turnaround}", segments):  # it changes nothing
        return _classified(UNKNOWN_SEGMENT)
    return _ask(f"*{service.name}*, certo! {ASK_SEGMENT}\n{menus.numbered(segments)}")


def _mentioned(text: str, labels: Collection[str]) -> list[str]:
    """By name, or by a word that grows from it: "pesquisadora", "agronegócio"."""
    stems = {label: plain(label) for label in labels if len(plain(label)) > 3}
    derived = [label for label, stem in stems.items() if says(rf"{stem}\w{{2,}}", text)]
    return named(text, labels, lambda label: [label]) or derived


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
