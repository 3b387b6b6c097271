"""The price guard: a model may repeat or multiply the company's prices, never make one up."""

from agents.prices.claims import claims_in
from agents.prices.concessions import assent_in, is_refused, unfounded_gifts
from agents.prices.figures import PERCENT, Figure, figures_in
from agents.prices.grounds import Grounds
from agents.prices.subjects import subjects_of
from agents.prices.support import Case


def wrong_prices(text: str, grounds: Grounds) -> list[str]:
    """What `text` says of prices that nothing supports, in its own words."""
    figures = figures_in(text, grounds.question, grounds.names.vocabulary)
    wrong = [text[figure.start : figure.end] for figure in unsupported(text, figures, grounds)]
    wrong += unfounded_gifts(text, grounds, {figure.value for figure in figures})
    if not figures and (assent := assent_in(text, grounds)):
        asked = grounds.question
        offers = unsupported(asked, figures_in(asked), grounds)
        wrong += [f"{assent} ({asked[offer.start : offer.end]})" for offer in offers]
    return wrong


def unsupported(text: str, figures: list[Figure], grounds: Grounds) -> list[Figure]:
    if not figures:
        return []
    claims = list(claims_in(text, figures, grounds.names))
    shown = {figure.value for figure in figures if figure.kind != PERCENT}
    return [
        claim.figure
        for claim, subject in zip(claims, subjects_of(claims, grounds), strict=True)
        if not Case(claim, subject, grounds, shown).is_supported()
        and not is_refused(claim, grounds)
    ]
