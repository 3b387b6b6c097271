"""Registration values, picked out of whatever the customer typed."""

import re
import unicodedata
from collections.abc import Sequence

from agents.guided.asides import could_be_a_name, is_aside, is_sentence, without_opening
from agents.guided.understanding.language import is_no, plain, says, words
from agents.profile import Field
from agents.validation import as_typed, normalise
from core.text import fold

_SHAPES = {
    "email": r"[\w.+'%-]{1,64}@[\w-]+(?:\.[\w-]+)+",
    "cpf_cnpj": r"\b(?:\w{2}\.?\w{3}\.?\w{3}/?\w{4}-?\d\d|\d{3}[. ]?\d{3}[. ]?\d{3}[-. ]?\d\d)\b",
    "phone": r"(?<!\w)[+(]?\d[\d ()-]{8,18}\d\b",
    "cep": r"(?<![\w-])\d\d\.?\d{3}[- ]?\d{3}(?![\w-])",
}
_TYPE_NAMES = {
    "email": ["email", "e mail"],
    "cpf_cnpj": ["cpf", "cnpj"],
    "phone": ["telefone", "celular", "whatsapp", "fone"],
    "cep": ["cep"],
}
_SHORT_FIELDS = (
    r"nome|sobrenome|razao social|empresa|instituicao|cargo|profissao"
    r"|endereco|rua|bairro|cidade|municipio|estado|uf|pais"
)
_INTRODUCTION = r"(?i)\b(?:meu nome(?: completo)? (?:é|e|eh)|me chamo)\s+"
_LEAD_IN = re.compile(
    r"(?i)^(?:(?:oi|olá|ok|claro|sim)[,!.]\s*)?(?:eu )?"
    r"(?:(?:sou|moro|trabalho|estou|fico|fica) (?:d[aoe]|n[ao]|em|[ao])"
    r"|sou|(?:aqui )?é(?: [ao]| em)?)\s+"
)
_LONGEST_ASIDE = 8  # words; a longer description says more than "já te mando"
_VERB = r"(?: (?:corret[oa]|cert[oa]|completo))?(?:\s*[:=]\s*| (?:é|eh|para|pra):? )"


def is_name(field: Field) -> bool:
    return bool({plain(field.key), plain(field.label)} & {"nome", "nome completo", "name"})


def takes_prose(field: Field) -> bool:
    """Its question invites free text, which may name services and ask things."""
    return field.type == "text" and says(r"descr\w+|precisa", field.question)


def _is_short(field: Field) -> bool:
    """A company's own field may take a sentence; these never do."""
    return is_name(field) or says(_SHORT_FIELDS, f"{field.key} {field.label}")


def field_names(field: Field) -> list[str]:
    own = [plain(field.label), plain(field.key), *(["nome"] if is_name(field) else [])]
    return [name for name in (*own, *_TYPE_NAMES.get(field.type, [])) if name]


def read(
    text: str, fields: Sequence[Field], missing: Sequence[Field], asked: Field | None
) -> dict[str, str]:
    """Valid values by key: those that tell their own field, then the answer to `asked`."""
    found: dict[str, str] = {}
    loose = []
    for line in unicodedata.normalize("NFC", as_typed(text)).splitlines():
        if asked and asked.type != "text" and (value := normalise(asked.type, line)):
            found[asked.key] = value
            continue
        rest = line
        for kind in sorted(_SHAPES, key=lambda kind: not asked or kind != asked.type):
            rest = _take_typed(rest, [f for f in fields if f.type == kind], missing, asked, found)
        rest = _take_labelled(rest, fields, found)
        rest = without_opening(rest) if asked and _is_short(asked) else rest
        if not _is_beside_the_point(rest, asked):
            loose.append(rest)
    if asked and asked.type == "text" and asked.key not in found and loose:
        answer = loose[0] if is_name(asked) else ", ".join(loose)
        if value := _text_value(asked, answer):
            found[asked.key] = value
    return found


def split_mistyped(text: str, fields: Sequence[Field]) -> tuple[str, list[Field]]:
    """The text without values that name their field and are invalid, and those fields."""
    text, mistyped = as_typed(text), []
    for field in (f for f in fields if f.type in _SHAPES):
        names = "|".join(name.replace(" ", "[ -]") for name in _TYPE_NAMES[field.type])
        attempt = r"\S+@\S*" if field.type == "email" else r"[+(]?\d[\d .()/-]{3,}\d"
        cue = rf"(?i)(?:\b(?:e|o|meu) )*\b(?:{names})(?:{_VERB}|\s)"
        if not (match := re.search(rf"{cue}({attempt})", text)):
            continue
        shaped = re.match(_SHAPES[field.type], text[match.start(1) :])
        if not normalise(field.type, match[1]) and not (
            shaped and normalise(field.type, shaped[0])
        ):
            text = text[: match.start()] + text[match.end() :]
            mistyped.append(field)
    return text, mistyped


def _is_beside_the_point(line: str, asked: Field | None) -> bool:
    if asked and takes_prose(asked):
        return is_aside(line) and len(words(line)) <= _LONGEST_ASIDE
    if not asked or not _is_short(asked):
        return is_aside(line)
    value = _text_value(asked, line) or line
    has_house_number = says("endereco|rua", asked.label) and says(r"\d+", value)
    return is_aside(value) or (is_sentence(value) and not has_house_number)


def _take_typed(
    line: str,
    fields: list[Field],
    missing: Sequence[Field],
    asked: Field | None,
    found: dict[str, str],
) -> str:
    """Move the values of one type from the line to `found`."""
    if not fields:
        return line
    kind, rest = fields[0].type, line
    for match in re.finditer(_SHAPES[kind], line):
        before = " ".join(words(line[: match.start()])[-5:])
        cued = [f for f in fields if says(re.escape(plain(f.label)), before)]
        cued = cued or [f for f in fields if says("|".join(_TYPE_NAMES[kind]), before)]
        expected = [f for f in (asked, *missing) if f in fields and f.key not in found]
        # Bare digits could be anything, so they replace a value only when the field is named.
        unmistakable = kind == "email" or re.search(r"[.(+/]|^\d{5}-", match[0])
        targets = [f for f in expected if f in cued] or cued or expected
        targets = targets or (fields if unmistakable and len(fields) == 1 else [])
        if targets and (value := normalise(kind, match[0])):
            found[targets[0].key] = value
            names = "|".join(["e-mail", *_TYPE_NAMES[kind]])
            cue = rf"(?i)(?:\b(?:e|o|meu)\s+)*(?:\b(?:{names})\W*é?\s*)?"
            rest = re.sub(cue + re.escape(match[0]), "", rest, count=1)
    return rest


def _take_labelled(line: str, fields: Sequence[Field], found: dict[str, str]) -> str:
    """Move "cidade: Recife" and "meu nome é Ana" from the line to `found`."""
    flat = "".join(c if c in "éÉ" else fold(c)[:1] or " " for c in line).lower()
    marks = []
    for field in (f for f in fields if f.type == "text"):
        names = "|".join(re.escape(name).replace("e", "[eé]") for name in field_names(field))
        pattern = rf"\b(?:(?:e|o|a|meu|minha) )*(?:(?:{names}){_VERB}|(?:{names})(?<=nome) e )"
        match = re.search(pattern, flat)
        if match := match or (re.search(_INTRODUCTION, line) if is_name(field) else None):
            marks.append((match.start(), match.end(), field))
    end = len(line)
    for start, value_start, field in sorted(marks, key=lambda mark: -mark[0]):
        if value := _text_value(field, line[value_start:end]):
            found[field.key] = value
            end = start
    return line[:end]


def _text_value(field: Field, text: str) -> str | None:
    value = text.strip(" ,;:-")
    if not field.per_request:
        value = _LEAD_IN.sub("", value)
    if is_name(field):
        value = re.split(r"[,;!]|\.$|(?<=\w{4})\. | e (?:quero|preciso|gostaria|sou)\b", value)[0]
        if is_no(value) or not could_be_a_name(value):
            return None
    refuses = says(r"nao (?:quero|vou) (?:informar|passar|dizer)|prefiro nao", value)
    return normalise("text", value) if words(value) and not refuses else None
