"""The price guard for WhatsApp: the company's data gives prices, and the customer quantities."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import takewhile

from agents.briefing import Facts, Line
from agents.prices.figures import figures_in
from agents.prices.grounds import Grounds
from agents.prices.guard import unsupported, wrong_prices
from agents.prices.numerals import NUMBER, fold_in_place, value_of
from agents.prices.quotes import Quote
from agents.profile import Profile


def unsourced_prices(
    text: str,
    profile: Profile,
    facts: Facts,
    history: Sequence[Line],
    message: str = "",
    texts: Sequence[str] = (),
) -> str:
    """The prices in `text` that nothing supports, as it wrote them; empty if there is none.

    `texts` are the conversation's passages and lookups.
    """
    return "; ".join(wrong_prices(text, _grounds(profile, facts, history, message, texts)))


def unsourced_values(
    values: Iterable[str],
    profile: Profile,
    facts: Facts,
    history: Sequence[Line],
    message: str,
    texts: Sequence[str] = (),
) -> str:
    """The same for collected values, where an amount that the customer wrote may stand."""
    text = "\n".join(values)
    figures = [figure for figure in figures_in(text) if not figure.bare]
    if not figures:
        return ""
    grounds = _grounds(profile, facts, history, message, texts)
    written = " | ".join([grounds.question, *grounds.stated])
    theirs = {value_of(number) for number in re.findall(NUMBER, fold_in_place(written))}
    wrong = unsupported(text, figures, replace(grounds, question=""))
    return "; ".join(text[f.start : f.end] for f in wrong if f.value not in theirs)


def _grounds(
    profile: Profile, facts: Facts, history: Sequence[Line], message: str, texts: Sequence[str]
) -> Grounds:
    unanswered = list(takewhile(lambda line: line.author == "customer", reversed(history)))
    items: dict[str, list[Decimal]] = {}
    stated: list[str] = []
    for item in facts.all_items:
        quantity = item.get("quantidade")
        if service := profile.service(item["servico"]):
            items.setdefault(service.code, []).extend([Decimal(str(quantity))] if quantity else [])
        stated += map(str, (item.get("qualification_data") or {}).values())
    return Grounds(
        services=profile.services,
        adjustments=profile.adjustments,
        items=items,
        quote=Quote.from_json(facts.quote) if facts.quote else None,
        standing_texts=list(_companys_words(profile)),
        fetched_texts=[*texts, *(line.text for line in history if line.author == "operator")],
        question=message or "\n".join(line.text for line in reversed(unanswered)),
        stated=[*stated, *(line.text for line in history if line.author == "customer")],
        earlier=[line.text for line in history],
    )


def _companys_words(profile: Profile) -> Iterator[str]:
    company = profile.company
    yield company.about
    yield from company.handoff_rules.values()
    yield from (text for name, text in vars(company).items() if name.startswith("text_"))
    yield from profile.instructions.values()
    yield from (field.question for field in profile.fields)
    yield from (f"{a.label}\n{a.when}" for a in profile.adjustments)
    yield from (f"{article.title}\n{article.content}" for article in profile.knowledge)
