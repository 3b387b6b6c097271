"""The price guard for Mercado Livre: a price is the store's, and never a buyer's. Pure."""

import re
from collections.abc import Sequence
from decimal import Decimal

from agents.prices.figures import figures_in
from agents.prices.grounds import Grounds
from agents.prices.guard import wrong_prices
from agents.prices.money import reais
from agents.prices.numerals import NUMBER
from agents.profile import Service
from core.fulltext.stems import stems
from core.text import fold
from sac.questions.briefing import QuestionBriefing
from sac.snapshots import Listing, ThreadContext


def wrong_in_answer(answer: str, briefing: QuestionBriefing) -> str:
    """An earlier answer on the listing is no source, since the price may have changed."""
    texts = [briefing.policies]
    texts += [f"{_without_numbers(kept.question)}\n{kept.answer}" for kept in briefing.kept]
    offers = []
    if listing := briefing.listing:
        offers = _offers(listing, answer)
        texts += [listing["description"], f"Frete: {listing['shipping']}", listing["warranty"]]
        texts += [f"{name}: {value}" for name, value in listing["attributes"].items()]
    grounds = Grounds(
        services=offers,
        items={offer.code: () for offer in offers},
        standing_texts=texts,
        fetched_texts=_about_other_things(briefing),
        question=briefing.text,
        stated=[earlier["text"] for earlier in briefing.earlier_questions],
    )
    return "; ".join(wrong_prices(answer, grounds))


def wrong_after_sale(
    text: str, policies: str, context: ThreadContext, passages: Sequence[str] = ()
) -> str:
    stated = [message["text"] for message in context["messages"] if message["author"] == "buyer"]
    bought, totals = [], []
    if sale := context["sale"]:
        totals = [f"Total do pedido: {reais(sale['total'])}"]
        stated = [*(item["quantity"] for item in sale["items"]), *stated]
        bought = [
            Service(str(n), f"{item['title']} {item['variation']}", price=reais(item["unit_price"]))
            for n, item in enumerate(sale["items"])
        ]
    grounds = Grounds(
        services=bought,
        items={item.code: () for item in bought},
        fetched_texts=[policies, *passages, *totals],
        question=stated[-1] if stated else "",
        stated=stated,
    )
    return "; ".join(wrong_prices(text, grounds))


def _about_other_things(briefing: QuestionBriefing) -> list[str]:
    """A passage that names the product may have its price in another channel, such as wholesale."""
    product = set(stems(briefing.listing["title"])) if briefing.listing else set()
    texts = [f"{passage.title}\n{passage.text}" for passage in briefing.passages]
    return [text for text in texts if product.isdisjoint(stems(text))]


def _offers(listing: Listing, answer: str) -> list[Service]:
    """The listing, or each of its variations where they differ in price."""
    title, price = listing["title"], listing["price"]
    variations = {v["name"]: v["price"] or price for v in listing["variations"]}
    if set(variations.values()) <= {price}:
        variations = {"": price}
    # The price before a promotion may be told only beside the price of today.
    told = price and Decimal(price) in {figure.value for figure in figures_in(answer)}
    before = reais(listing["regular_price"]) if told else ""
    return [
        Service(str(n), f"{title} {name}", description=before, price=reais(amount))
        for n, (name, amount) in enumerate(variations.items())
    ]


def _without_numbers(question: str) -> str:
    """A buyer's question says what its answer is about, and must give no price."""
    return re.sub(NUMBER, " ", fold(question))
