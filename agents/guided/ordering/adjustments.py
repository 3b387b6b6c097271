"""Discounts and charges. Their conditions are prose, so only a plain choice is offered."""

from collections.abc import Sequence

from agents.guided import menus
from agents.guided.understanding.language import is_no, opens_with_yes, says
from agents.guided.understanding.matching import keywords, one_of
from agents.profile import Adjustment, Profile

Group = tuple[Adjustment, ...]  # of which a customer takes one at most

NONE = "Nenhuma destas"
_KINDS = (
    r"entregas?|frete|motoboy|retir\w+|envio|coleta",
    r"pix|a vista|boleto|dinheiro|cartao|credito|debito|parcel\w+",
)
_CHOICE = (
    r"cliente (?:pede|pedir|quer|quiser|escolhe|escolher|prefere|preferir)|urgen\w+|express[oa]"
)
_CONDITION = (
    r"\d+|acima|abaixo|a partir|minim[oa]|primeir[oa]|cupom|codigo|cadastrad[oa]s?|convenio"
    r"|parceir[oa]s?|revend\w+|somente|apenas|so|exceto|aprova\w+|autoriz\w+|insist\w+"
)
_ALWAYS = r"^(?:sempre|(?:em )?todos? (?:o |os )?pedidos?)$"
_GENERIC = frozenset({"desconto", "taxa", "acrescimo", "adicional", "pagamento"})


def is_discount(adjustment: Adjustment) -> bool:
    return (adjustment.percent or adjustment.amount or 0) < 0


def groups(profile: Profile) -> list[Group]:
    """Ways of delivery, ways of payment, then each other choice by itself."""
    found: dict[object, list[Adjustment]] = {kind: [] for kind in _KINDS}
    for adjustment in filter(_is_choice, profile.adjustments):
        found.setdefault(_kind(adjustment) or adjustment, []).append(adjustment)
    return [tuple(group) for group in found.values() if group]


def always(profile: Profile) -> list[str]:
    return [a.code for a in profile.adjustments if says(_ALWAYS, a.when)]


def undecided_charges(profile: Profile) -> list[Adjustment]:
    others = (a for a in profile.adjustments if not _is_choice(a) and not says(_ALWAYS, a.when))
    return [adjustment for adjustment in others if not is_discount(adjustment)]


def question(group: Group) -> str:
    if len(group) == 1:
        condition = f" ({group[0].when.rstrip('.')})" if group[0].when else ""
        return f"Quer incluir *{group[0].label}*?{condition}\n{menus.numbered(['Sim', 'Não'])}"
    labels = menus.numbered(adjustment.label for adjustment in group)
    return f"Qual destas opções vale para o seu pedido?\n{labels}\n0. {NONE}"


def picked(group: Group, text: str) -> list[str] | None:
    """The code chosen, or none. None when the text is no answer."""
    position, labels = menus.position(text), [adjustment.label for adjustment in group]
    if is_no(text) or position == (2 if len(group) == 1 else 0) or says("^nao|nenhuma?|sem", text):
        return []
    if len(group) == 1 and opens_with_yes(text):
        return [group[0].code]
    by_word = None if says("desconto|taxa", text) and text not in labels else one_of(text, labels)
    label = menus.pick(text, labels) or by_word
    return [group[labels.index(label)].code] if label else None


def volunteered(profile: Profile, text: str) -> list[str]:
    """ "No Pix" or "com entrega", when it can mean only one of its group."""
    codes = []
    for group in groups(profile):
        meant = [adjustment.code for adjustment in group if _is_asked_for(adjustment, text)]
        codes += meant if len(meant) == 1 else []
    return codes


def joined(profile: Profile, earlier: Sequence[str], chosen: Sequence[str]) -> list[str]:
    """A new choice takes the place of an earlier one of its group."""
    changed = (group for group in groups(profile) if any(a.code in chosen for a in group))
    replaced = {adjustment.code for group in changed for adjustment in group}
    kept = (a.code for a in profile.adjustments if a.code in earlier and a.code not in replaced)
    return list(dict.fromkeys([*always(profile), *kept, *chosen]))


def next_group(profile: Profile, chosen: Sequence[str], after: Group | None = None) -> Group | None:
    every = groups(profile)
    left = every[every.index(after) + 1 :] if after else every
    return next((group for group in left if not any(a.code in chosen for a in group)), None)


def _is_asked_for(adjustment: Adjustment, text: str) -> bool:
    name = r"(?: \w{1,3})? ".join(w for w in keywords(adjustment.label) if w not in _GENERIC)
    return (
        bool(name)
        and says(rf"(?:no|na|com|por|via|pelo|em) {name}", text)
        and not says("nao", text)
    )


def _kind(adjustment: Adjustment) -> str:
    texts = (adjustment.label, adjustment.when)
    return next((kind for text in texts for kind in _KINDS if says(kind, text)), "")


def _is_choice(adjustment: Adjustment) -> bool:
    if says(f"{_CONDITION}|{_ALWAYS}", adjustment.when):
        return False
    if is_discount(adjustment):  # asking for one earns nothing; paying by Pix or picking up does
        return says(rf"{_KINDS[1]}|retir\w+", f"{adjustment.label} {adjustment.when}")
    return bool(_kind(adjustment)) or says(_CHOICE, f"{adjustment.label} {adjustment.when}")
