"""Talk of totals. The engine names the items, and code makes the sum."""

from agents.guided.ordering import adjustments, order
from agents.guided.questions import PRICE
from agents.guided.turn import Reply, Turn, paragraphs
from agents.guided.understanding.choosing import QUOTED, chosen_now
from agents.guided.understanding.language import says
from agents.guided.understanding.quantities import mentions
from agents.prices.quotes import PLACEHOLDER
from agents.profile import Profile

OFFER = "Quer fazer este pedido?"
SO_FAR = f"Até aqui fica assim: {PLACEHOLDER}"
_HAGGLING = (
    r"(?:faz|fazer|faria|fecha|fechar|fecho|deixa|deixar) (?:\w+ )?"
    r"(?:por|a|em) (?:r )?\d+(?! dias| horas)"
    r"|(?:da|dar|faz|fazer|consegue|quero|rola|tem) (?:\w+ ){0,3}descont\w+|mais barato|precinho"
    r"|(?:baixar?|abaixar?|melhorar?|negociar) (?:\w+ )?(?:preco|valor)"
)


def in_full(profile: Profile) -> str:
    charges = ", ".join(charge.label for charge in adjustments.undecided_charges(profile))
    caveat = f"Conforme o caso, pode haver também: {charges}." if charges else ""
    return paragraphs(f"{QUOTED} {PLACEHOLDER}", caveat)


def asked_for(turn: Turn) -> Reply | None:
    """In Triagem, a question of price that says how many of each item, or changes it."""
    named = mentions(turn.profile, turn.text)
    chosen = adjustments.volunteered(turn.profile, turn.text)
    earlier = turn.briefing.facts.adjustments
    picks_from_menu = not named and turn.text.isdigit() and chosen_now(turn)
    if OFFER in turn.asked and not picks_from_menu and (changed := order.reconsidered(turn)):
        return _offer(turn, *changed, adjustments.joined(turn.profile, earlier, chosen))
    if not (says(f"{PRICE}|total", turn.text) if named else chosen and OFFER in turn.asked):
        return None
    entries, problem = order.opened(turn)
    if problem:
        return turn.stay(problem, turn.answer, OFFER)
    if not order.is_priced(entries) or (named and named.keys() != {e.service for e in entries}):
        return None
    return _offer(
        turn, entries, "", adjustments.joined(turn.profile, () if named else earlier, chosen)
    )


def _offer(turn: Turn, entries: list[order.Entry], problem: str, codes: list[str]) -> Reply:
    """After a problem the order is shown as it stands, since a yes takes that one."""
    if order.is_priced(entries):
        shown = in_full(turn.profile)
    elif problem and len(entries) == 1:
        return turn.stay(problem, OFFER)
    else:
        names = " e ".join(f"*{entry.service.name}*" for entry in entries)
        shown = f"{QUOTED} {names}. Os valores dependem dos detalhes."
    return turn.stay(problem, shown, OFFER).adding(items=order.as_items(entries), adjustments=codes)


def asks_the_total(turn: Turn) -> bool:
    asks = says(
        r"total|quanto (?:\w+ )?(?:fica|ficou|da|deu|sai|ficar)(?: tudo| entao|$)", turn.questions
    )
    return asks and bool(turn.briefing.facts.quote)


def is_haggling(turn: Turn) -> bool:
    """Unless the company's own words answer it."""
    profile = turn.profile
    has_sums = profile.adjustments or any(service.pricing for service in profile.services)
    is_answered = turn.answer and not says(rf"{PRICE}|\d+", turn.text)
    return bool(has_sums and not is_answered and not turn.briefing.just_arrived) and says(
        _HAGGLING, turn.text
    )


def firm_prices(profile: Profile) -> str:
    offered = (a for group in adjustments.groups(profile) for a in group)
    discounts = ", ".join(f"*{a.label}*" for a in offered if adjustments.is_discount(a))
    available = f" O que temos é: {discounts}." if discounts else ""
    return f"Por aqui não consigo mudar os valores.{available} Para negociar, escreva *atendente*."
