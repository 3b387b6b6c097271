"""Phones, CPF and CNPJ, told apart from measures, years and codes."""

import re
from collections.abc import Iterator

import phonenumbers
from validate_docbr import CNPJ, CPF

from core.text import digits
from sac.compliance.reading import Reading
from sac.compliance.spans import Rule, Span

_GAP = r"[ ._*/-]{0,3}"
_AREA = rf"(?:\+?55{_GAP})?(?:\([ ]?0?(?:xx)?\d\d[ ]?\)|0?[1-9][1-9])"
_PHONE_LAYOUT = re.compile(
    rf"""(?<![a-z0-9])(?<!\d[.,/-])(?:
        {_AREA}{_GAP}9{_GAP}\d{{4}}[ ._*/-]{{1,3}}\d{{4}}
      | {_AREA}[ ._*-]{{1,3}}9{_GAP}\d{{8}}
      | (?:\+55{_GAP})?\([ ]?0?[1-9][1-9][ ]?\){_GAP}9?[2-9]\d{{3}}{_GAP}\d{{4}}
      | 0[38]00[ .-]?\d{{3}}[ .-]?\d{{4}}
      | \+\d(?:[ ().-]{{0,2}}\d){{9,13}}
    )(?![a-z0-9])""",
    re.VERBOSE,
)
# These are also how part numbers look, so a label such as "código" excuses them.
_LIKELY_PHONE = re.compile(
    r"(?<![a-z0-9])(?<!\d[.,/-])"
    r"(?:9[ .]?[6-9]\d{3}[ .-]{0,3}\d{4}|[1-9][1-9][ -][2-5]\d{3}[ -]?\d{4}|400[34]-\d{4})"
    r"(?![a-z0-9]|[.,/-]\d)"
)
_YEARS = re.compile(r"(?:19|20)\d\d\D{1,3}(?:19|20)\d\d$")
_RUN = re.compile(r"(?<![a-z0-9])\d++(?:[^a-z0-9]{1,3}+\d++)*+")
_UNBROKEN = re.compile(r"(?<![a-z0-9])\d{10,14}(?![a-z0-9])")  # also when listed beside others
_CPF_MASK = re.compile(r"(?<![\d.])\d{3}\.\d{3}\.\d{3} ?[-/] ?\d\d(?!\d)")
_CNPJ = re.compile(
    r"(?<![a-z0-9])[a-z0-9]{2}[. ]?[a-z0-9]{3}[. ]?[a-z0-9]{3}[/ .]?[a-z0-9]{4}[- .]?\d\d(?!\w)"
)
_CNPJ_MASK = re.compile(r"\w\w\.\w{3}\.\w{3}/\w{4}-\d\d")
_LINKING = r"(?:\W{1,3}(?:e|o|a|no|na|do|da|de|n|numero|para|pra|pro|nosso|loja|peca)\b){0,4}\W*$"
_CODE_LABEL = re.compile(
    r"\b(?:cod|codigos?|ref|referencia|oem|sku|ean|gtin|dun|isbn|ncm|pedido|venda|compra|rastreio"
    r"|rastreamento|serie|serial|lote|modelo|peca|part number|pn|anatel|anvisa|inmetro|registro"
    rf"|protocolo|nota|fiscal|nf|imei|anuncio|original|reclamacao){_LINKING}"
)
_PHONE_LABEL = re.compile(
    r"\b(?:tel|telefone|fone|fixo|cel|celular|contato|lig(?:a|ue|ar)|cham(?:a|e|ar)|ddd|zap|wpp"
    rf"|whats(?:app)?|sac|(?:meu|nosso) numero|anot[ae](?: ai)?){_LINKING}"
)
_DOCUMENT_LABEL = re.compile(rf"\b(cpf|cnpj){_LINKING}")


def find_numbers(reading: Reading) -> Iterator[Span]:
    yield from reading.find(_CPF_MASK, Rule.CPF)
    yield from reading.find(_PHONE_LAYOUT, Rule.PHONE)
    for match in _LIKELY_PHONE.finditer(reading.text):
        if not _is_code(reading, match) and not _YEARS.search(match[0]):
            yield reading.span(*match.span(), Rule.PHONE)
    for match in (*_RUN.finditer(reading.text), *_UNBROKEN.finditer(reading.text)):
        if rule := _kind_of_run(reading, match):
            yield reading.span(*match.span(), rule)


def find_cnpjs(reading: Reading) -> Iterator[Span]:
    """Apart from the other numbers, since its letters must not be read as digits."""
    for match in _CNPJ.finditer(reading.text):
        bare = re.sub(r"\W", "", match[0]).upper()
        is_valid = CNPJ().validate(bare) and not _is_code(reading, match)
        label = _DOCUMENT_LABEL.search(reading.before(match.start()))
        if is_valid or label or _CNPJ_MASK.fullmatch(match[0]):
            yield reading.span(*match.span(), Rule.CNPJ)


def _is_code(reading: Reading, match: re.Match[str]) -> bool:
    return bool(_CODE_LABEL.search(reading.before(match.start())))


def _kind_of_run(reading: Reading, match: re.Match[str]) -> Rule | None:
    number, before = digits(match[0]), reading.before(match.start())
    if not 8 <= len(number) <= 14:
        return None
    if label := _DOCUMENT_LABEL.search(before):
        return Rule(label[1])
    if _is_series(match[0]):
        return None
    if _PHONE_LABEL.search(before) and _is_dialable(number) and not _YEARS.search(match[0]):
        return Rule.PHONE
    if _is_code(reading, match) or re.search(r"\d,\d\d\b", match[0]):
        return None
    if _is_mobile(number):
        return Rule.PHONE
    if len(number) == 11 and CPF().validate(number):
        return Rule.CPF
    if len(number) == 14 and CNPJ().validate(number):
        return Rule.CNPJ
    one_by_one = not re.search(r"\d\d", match[0])
    return Rule.PHONE if one_by_one and _is_dialable(number) else None


def _is_series(run: str) -> bool:
    """Sizes on offer, such as 36, 38, 40, 42: small numbers that only go up."""
    groups = re.findall(r"\d+", run)
    if len(groups) < 3 or any(len(group) > 3 for group in groups):
        return False
    values = [int(group) for group in groups]
    return values == sorted(set(values))


def _is_dialable(number: str) -> bool:
    local = re.fullmatch(r"9?[2-9]\d{7}", number)
    return bool(local) or phonenumbers.is_valid_number(_parse(number))


def _is_mobile(number: str) -> bool:
    is_complete = re.fullmatch(r"(?:55|0)?\d\d9\d{8}", number)
    return bool(is_complete) and phonenumbers.is_valid_number(_parse(number))


def _parse(number: str) -> phonenumbers.PhoneNumber:
    national = number.removeprefix("55") if len(number) > 11 else number
    return phonenumbers.PhoneNumber(country_code=55, national_number=int(national))
