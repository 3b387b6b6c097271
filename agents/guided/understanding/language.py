"""Everyday Portuguese: yes, no, pleasantries, questions and numbers."""

import re

from core.text import fold

_GREETING = (
    r"oi+e?|ola+|opa|alo|e ai|bom dia|boa tarde|boa noite|(?:tudo|td) (?:bem|bom)|como vai|pessoal"
)
_THANKS = r"(?:muito )?(?:obrigad[oa]|brigad[oa]|obg)|valeu|vlw|grat[oa]|tchau|ate (?:mais|logo)"
_POLITE = rf"{_GREETING}|{_THANKS}|por favor|por gentileza|pf|pfv"
_YES = (
    r"si+m+|ss?|isso(?: mesmo| ai)?|ok(?:ay)?|claro|cert(?:o|os|inho)|corretos?|exato|exatamente"
    r"|confirm(?:o|a|ar|ado)|confere|perfeito|beleza|blz|positivo|quero|pode(?: ser)?|vamos|bora"
    r"|otimo|fechado|com certeza|aham|uhum|tudo (?:bem|bom)|ta bom|de acordo"
)
_AROUND_YES = r"e|esta|estao|ta|tudo|td|seguir|continuar|enviar|mandar|la|eu|os|dados|trocar|mudar"
_NO = r"nao|n|negativo|errad[oa]s?|incorret[oa]s?"
_AROUND_NO = r"esta|ta|e|isso|so|era|quero|precisa|agora|ainda|certo|correto|tem|algo|continuar"
# What leads up to a question, and says nothing alone.
PREAMBLE = (
    r"ah+|ei|olha|viu|entao|alias|desculp[ae]|a proposito|aproveitando|por curiosidade"
    r"|primeiro(?= )|antes(?: disso| de (?:tudo|mais nada|\w+r))?"
    r"|(?:me )?(?:diz|diga|fala|tira) uma (?:coisa|duvida)"
    r"|(?:so |tenho |mais )*(?:uma|outra) (?:duvida|pergunta|perguntinha)"
    r"|(?:so|mais) uma coisa|(?:esqueci de|deixa eu|queria) (?:te )?perguntar"
)
_TOPIC = r"precos?|valor(?:es)?|prazos?|horarios?|frete|formas? de pagamento"
_ASKING = re.compile(
    r"^(?:(?:e|mas) )?(?:qual|quais|quanto|quant[oa]s|qto|qnto|como|onde|aonde|quando|por ?que|pq"
    r"|pra que|para que|o que|oq|que horas|ate que horas|voces?|vcs?|sera que)\b"
    r"|\b(?:queria|quero|gostaria de|preciso) saber\b|\b(?:quanto|qto|qnto) (?:custa|fica|sai)"
    rf"|\bqua(?:l|is) (?:e |seria )?os? (?:{_TOPIC})\b|\b(?:custa|fica|sai|demora|e) quanto\b"
)
# People seldom type the question mark. A company's name can begin with these words too.
_PROBABLY_ASKING = re.compile(
    r"^(?:(?:e|mas) )?(?:(?:tem como|da pra|da para|e possivel|posso pagar|demora muito"
    r"|aceitam?|emitem?|parcelam?|entregam|fazem|atendem|abrem|cobram|enviam|trabalham"
    r"|(?:abre|atende|funciona) (?:\w+ )?(?:hoje|amanha|sabados?|domingos?|feriados?)"
    r"|(?:tem|faz|da) (?:\w+ )?(?:desconto|frete|entrega|garantia|parcelamento|promocao|nota))\b"
    rf"|(?:(?:me )?(?:passa|diz|fala|informa|manda|quero|queria) )?(?:[oa]s? )?(?:{_TOPIC})"
    r"(?: d[oa] .+| disso| de (?:entrega|atendimento|funcionamento))?$)"
)
_PARTICLES = frozenset({"de", "da", "do", "das", "dos", "e", "em"})
_ONE_TO_TWENTY = (
    "um dois tres quatro cinco seis sete oito nove dez onze doze treze quatorze quinze"
    " dezesseis dezessete dezoito dezenove vinte"
)
NUMBERS = {word: n for n, word in enumerate(_ONE_TO_TWENTY.split(), 1)} | {
    "zero": 0, "uma": 1, "duas": 2, "trinta": 30, "quarenta": 40, "cinquenta": 50, "cem": 100,
}  # fmt: skip


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))


def plain(text: str) -> str:
    """Folded words only, which is what every pattern of the engine is written against."""
    return " ".join(words(text))


def says(pattern: str, text: str) -> bool:
    return re.search(rf"\b(?:{pattern})\b", plain(text)) is not None


def without(pattern: str, text: str) -> str:
    return " ".join(re.sub(rf"\b(?:{pattern})\b", " ", plain(text)).split())


def is_pleasantry(text: str) -> bool:
    return not without(_POLITE, text)


def is_thanks(text: str) -> bool:
    return is_pleasantry(text) and says(_THANKS, text)


def is_yes(text: str) -> bool:
    """Agreement and nothing else, so that "sim, mas…" never confirms."""
    text = re.sub("[👍👌✅]", " sim ", text)
    rest = without(f"{_YES}|{_POLITE}|{_AROUND_YES}", text)
    return says(_YES, text) and not rest and "?" not in text


def opens_with_yes(text: str) -> bool:
    """Agreement that goes on to details, and does not take itself back."""
    agrees = is_yes(re.split(r"[,.!\n]", text)[0]) or says("^sim", text)
    return is_yes(text) or (agrees and not says(r"mas (?:nao|antes)|continu\w+|mant\w+", text))


def is_no(text: str) -> bool:
    return says(_NO, text) and not without(f"{_NO}|{_POLITE}|{_AROUND_NO}", text)


def is_filler(text: str) -> bool:
    """Nothing that could be the answer to an open question."""
    waiting = r"(?:so )?um (?:momento|minuto|instante)|pera(?: ai|i)?|entendi|hu?m+|k{2,}|vou ver"
    return is_yes(text) or not without(f"{_POLITE}|{waiting}", text)


def is_proper_name(text: str) -> bool:
    """Several words, each with its capital, as in "Espera Feliz"."""
    parts = [word for word in re.findall(r"[^\W\d_]+", text) if word not in _PARTICLES]
    return len(parts) > 1 and all(word[0].isupper() for word in parts) and not text.isupper()


def is_question(text: str, prompt: str = "") -> bool:
    """`prompt` is our own question: "tem garantia" may be the answer to "Tem garantia?"."""
    if is_pleasantry(text):
        return False
    rest = without(f"{_POLITE}|{PREAMBLE}", text)
    if re.search(r"\?(?!\w)", text) or _ASKING.search(rest):
        return True
    opening = _PROBABLY_ASKING.match(rest)
    if not opening or set(opening[0].split()) <= set(words(prompt)):
        return False
    return not is_proper_name(text) and not says("sim", text)


def split_questions(text: str, prompt: str = "") -> tuple[str, str]:
    """What the customer asks, and what they state, one message per line."""
    asked, stated = [], []
    for line in filter(str.strip, text.splitlines()):
        parts = re.split(r"(?<=[?!])\s+|(?<=\w{3}\.)\s+|,\s+(?=mas |e qua|qua|voc|vc)", line)
        if not any(is_question(part, prompt) for part in parts):
            parts = [line]
        asked += [part for part in parts if is_question(part, prompt)]
        stated += [part.strip() for part in parts if not is_question(part, prompt)]
    return "\n".join(asked), "\n".join(stated)


def number(word: str) -> int | None:
    return int(word) if re.fullmatch(r"[0-9]{1,6}", word) else NUMBERS.get(word)
