"""The price guard for WhatsApp: the company's data gives prices, and the customer quantities."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from agents.briefing import Facts, Line
from agents.prices import invented_prices, quoted
from agents.profile import Profile


def unsourced_prices(
    text: str, profile: Profile, facts: Facts, history: Iterable[Line], message: str = ""
) -> str:
    """The prices in `text` that nothing supports, as it wrote them; empty if there is none."""
    spans = invented_prices(
        text,
        sources=_companys_words(profile),
        quantities_in=_customers_words(facts, history, message),
        own_quantities=False,
    )
    return quoted(text, spans)


def unsourced_values(
    values: Iterable[str], profile: Profile, facts: Facts, history: Sequence[Line], message: str
) -> str:
    """The same for collected values, where an amount that the customer wrote may stand."""
    text = " | ".join(values)
    spans = invented_prices(
        text,
        # One real times a quantity: "tenho 500 de verba" may be stored as "R$ 500".
        sources=chain(
            ["R$ 1"], _companys_words(profile), _customers_words(facts, history, message)
        ),
        quantities_in=_customers_words(facts, history, message),
        own_quantities=False,
    )
    return quoted(text, spans)


# Both are generators, so that a text with no price costs one search.
def _companys_words(profile: Profile) -> Iterator[str]:
    company = profile.company
    yield company.about
    yield from company.handoff_rules.values()
    yield from (text for name, text in vars(company).items() if name.startswith("text_"))
    yield from profile.instructions.values()
    for service in profile.services:
        yield from (service.name, service.description, service.turnaround, service.price)
        if "$" not in service.price:  # "a partir de 45,00" in the price column is in reais
            yield re.sub(r"(?=\d)", "R$ ", service.price, count=1)
        yield from re.findall(r"\d[\d.]*,\d\d\b", service.price)
        for parameter in service.parameters:
            yield from _prose(parameter.question, *parameter.choices)
    yield from (field.question for field in profile.fields)
    for article in profile.knowledge:
        yield from _prose(article.title, article.content)


def _prose(*texts: str) -> Iterator[str]:
    """A source that is only a number counts as a price, and a choice such as "100" is none."""
    return (text for text in texts if any(char.isalpha() or char in "$€" for char in text))


def _customers_words(facts: Facts, history: Iterable[Line], message: str) -> Iterator[str]:
    yield message
    yield from (line.text for line in history if line.author == "customer")
    yield from map(str, facts.qualification_data.values())
