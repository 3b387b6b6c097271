"""Prices that a reply gives with no figure, and figures that it repeats only to refuse."""

import re
from collections.abc import Iterator
from decimal import Decimal

from agents.prices.claims import CLAUSE_END, Claim, sentences
from agents.prices.figures import figures_in
from agents.prices.grounds import FREE, Grounds, notes_in
from agents.prices.names import stems, topic
from agents.prices.numerals import NUMBER, fold_in_place, value_of
from agents.prices.support import adjustment_words

_REFUSAL = re.compile(
    r"\bnao (?:\w+ )?(?:consig\w+|conseguimos|da|posso|podemos|rola|fa[cz]\w*|temos|tenho|ha|existe"
    r"|tem|é|sao|custa|cheg\w+|cobrimos|cubro|fech\w+|oferec\w+|trabalh\w+|vale|damos|dou|esta"
    r"|aceit\w+|confere|procede)\b(?! (?:problema|erro|caro|muito))|\bnao (?:por |de )?¤"
    r"|\b(?:inviavel|impossivel|fica abaixo|esta abaixo|eram? o (?:preco|valor) antigo)"
)
_A_LIMIT = re.compile(r"\b(?:menos|mais|abaixo|acima|alem) (?:d[eo] |que )+¤")
_ASSENT = re.compile(
    r"\W*(?:(?:ah|opa|entao|ola|oi)\W+)?(?P<yes>sim|isso|exat\w+|corret\w|fechad\w+|fechou|fechamos"
    r"|combinado|aceit\w+|pode (?:sim|ser)|(?:consigo|faco|fazemos|da|rola|é|tem|continua) sim"
    r"|é isso|ta bom|ta certo|tudo bem(?!\?)|claro|feito|negocio fechado|confirmo|topo|beleza)\b"
)
_AGREEMENT = re.compile(
    r"\b(?P<yes>(?:n?esse|n?este|seu) (?:valor|preco|desconto)|fechado|combinado|cubro|cobrimos"
    r"|(?:consigo|consegui|fazemos|faco|aceito|pode deixar)(?=[,.!])"
    r"|apliquei|aplicado|autorizad[oa])\b"
)
_HOLDS_BACK = re.compile(r"\b(?:nao|mas|infelizmente|verific\w+|consult\w+|ver|confer\w+)\b|\{")
_NO_OFFER = re.compile(r"\b(?:paguei|pagamos|troco|verba|orcamento|tenho|ate|comprei|mandei|fiz)\b")
_CONDITION = re.compile(r"\b(?:acima|a partir|maiores|dependendo|se |quando|retir\w+|busca\w*)")


def is_refused(claim: Claim, grounds: Grounds) -> bool:
    """The customer's own number, turned down: "não consigo fazer por 40"."""
    words = fold_in_place(" ".join([*grounds.stated[-3:], grounds.question]))
    if claim.figure.value not in map(value_of, re.findall(NUMBER, words)):
        return False
    clause = claim.clause
    if re.fullmatch(r"\W*(?:por |a |os )?¤\W*", clause):  # "Por 40, infelizmente não dá"
        clause = claim.sentence.partition("¤")[2].partition("¤")[0]
    return bool(_REFUSAL.search(clause)) and not _A_LIMIT.search(clause)


def assent_in(text: str, grounds: Grounds) -> str:
    """The words with which a reply that has no figure says yes to the customer's."""
    folded = fold_in_place(text)
    assent = _ASSENT.match(folded) or _AGREEMENT.search(folded)
    if (
        not assent
        or _HOLDS_BACK.search(folded)
        or _NO_OFFER.search(fold_in_place(grounds.question))
    ):
        return ""
    return text[slice(*assent.span("yes"))]


def unfounded_gifts(text: str, grounds: Grounds, shown: set[Decimal]) -> Iterator[str]:
    """Where the reply gives away an item or a fee that has a price."""
    folded = fold_in_place(text)
    for start, end in sentences(folded):
        for free in FREE.finditer(folded, start, end):
            before = CLAUSE_END.split(folded[start : free.start()])[-1]
            after = CLAUSE_END.split(folded[free.end() : end])[0]
            if re.search(r"\b(?:nao|nem)\b", before) or _CONDITION.search(before + after + " "):
                continue
            words = stems(before)[-1:] or stems(after)[:1] or stems(grounds.question)
            if _is_charged(frozenset(words), grounds, shown):
                yield text[free.start() : free.end()]


def _is_charged(words: frozenset[str], grounds: Grounds, shown: set[Decimal]) -> bool:
    texts = [*grounds.standing_texts, *grounds.fetched_texts]
    texts += [f"{s.name}: {s.price} {s.description}" for s in grounds.services]
    if any(not note.value and note.about & words for text in texts for note in notes_in(text)):
        return False
    quote = grounds.quote
    sums = {quote.subtotal or Decimal(0)} if quote else set()
    sums |= shown | {figure.value for figure in figures_in(grounds.question)}
    if fees := [
        a for a in grounds.adjustments if (a.amount or 0) > 0 and adjustment_words(a) & words
    ]:
        return not any(fee.free_from and max(sums, default=0) >= fee.free_from for fee in fees)
    return any(
        service.pricing and service.pricing.amount and words & topic(name)
        for service in grounds.services
        for name in (service.name, *service.aliases)
    )
