"""Links, e-mail addresses and handles."""

import re
from collections.abc import Iterator

from sac.compliance.reading import Reading
from sac.compliance.spans import Rule, Span

_NAME = r"(?<![a-z0-9])[a-z0-9][a-z0-9._+-]{0,63}"
_DOT = r"(?: ?[.,] ?| ?[(\[{] ?(?:\.|ponto|dot) ?[)\]}] ?| ?(?:ponto|dot|pt) ?)"
_AT = r"(?: ?@ ?| ?[(\[{] ?(?:@|at|a|arroba) ?[)\]}] ?| ?arroba ?)"
_PATH = r"(?:/(?:\S*[^\s.,;!?)])?)?"
_ENDING = rf"{_DOT}(?:com|net|org)(?:(?:{_DOT}| )br)?\b"

_EMAIL = re.compile(
    rf"{_NAME}@[a-z][a-z0-9-]{{0,63}}(?:\.[a-z][a-z0-9-]{{1,63}}){{1,4}}"
    rf"|{_NAME}{_AT}[a-z][a-z0-9-]{{1,63}}{_ENDING}"
    rf"|{_NAME}{_AT}(?:gmail|hotmail|outlook|yahoo|icloud|uol|bol)\b"
    rf"|{_NAME} (?:no |do )?(?:gmail|hotmail|outlook|yahoo){_ENDING}"
)
_HANDLE = re.compile(
    r"(?<![a-z0-9])@[a-z_][a-z0-9_.]{1,30}[a-z0-9_]"
    r"|(?<![a-z0-9] )@ [a-z][a-z0-9_.]{3,30}"
    r"|\b(?:nosso|meu) (?:arroba\b|@)"
    r"|(?<!por )(?<!uma )(?<!\d )(?<!tecla )(?<!cada )\barroba (?!d[eoa]\b)[a-z][a-z0-9_.]{3,30}"
)
_LINK = re.compile(
    rf"\b(?:h[tx]{{2}}ps?|ftp) ?: ?/ ?/ ?\S*[^\s.,;!?)]"
    rf"|\bw ?w ?w(?:{_DOT}| )[a-z0-9][a-z0-9.-]{{0,63}}[a-z0-9]{_PATH}"
    rf"|{_NAME}(?:{_DOT}| )(?:c ?[o0] ?m|net|org|gov|ind)(?:{_DOT}| )?b ?r\b{_PATH}"
    rf"|\b(?:bit{_DOT}ly|wa{_DOT}me|t\.me|goo{_DOT}gl|youtu{_DOT}be|linktr{_DOT}ee|tinyurl"
    rf"|linktree|mpago\.la|cutt\.ly|amzn\.to|is\.gd)\b{_PATH}"
    rf"|{_NAME}\.(?:com|net|org|ly|me|io|co|gl|gy|ee|to|ai|app|link|site|online|bio)/\w{_PATH}"
    rf"|{_NAME}\.(?:br|shop|store|xyz|biz|tech)\b{_PATH}"
)
# "com" is also a preposition, and "ponto" a stitch: these need a look at what surrounds them.
_BARE_DOMAIN = re.compile(
    rf"(?P<name>{_NAME}?)(?P<dot>{_DOT})(?P<ending>com|net|org|io|app|site|online|info)\b"
)
_PROSE_BEFORE = re.compile(r"sim|nao|ok|ola|obrigad[oa]|dia|tarde|noite|temos|serve|asp|vb|[\d.]+")
_PROSE_AFTER = re.compile(r" (?:certeza|nota|garantia|frete|isso|ele|ela|ess[ea]|est[ea]|\d)")
_POINTS_TO_A_SITE = re.compile(
    r"\b(?:site|acess[ea]r?|visite|(?:veja|entre|compre) (?:em|n[oa])) ?:? $"
)


def find_addresses(reading: Reading) -> Iterator[Span]:
    yield from reading.find(_EMAIL, Rule.EMAIL)
    yield from reading.find(_HANDLE, Rule.SOCIAL)
    yield from reading.find(_LINK, Rule.URL)
    for match in _BARE_DOMAIN.finditer(reading.text):
        if _is_domain(reading, match):
            yield reading.span(*match.span(), Rule.URL)


def _is_domain(reading: Reading, match: re.Match[str]) -> bool:
    dot, after = match["dot"], reading.after(match.end())
    if "," in dot or _PROSE_BEFORE.fullmatch(match["name"]):
        return False
    ends_the_phrase = not re.match(r" [a-z0-9]", after)
    if dot == ". ":
        return ends_the_phrase and match["ending"] == "com"
    if ends_the_phrase or _POINTS_TO_A_SITE.search(reading.before(match.start())):
        return True
    starts_a_sentence = reading.as_written(*match.span("ending")).istitle()
    if dot.strip().isalpha() or starts_a_sentence:
        return False
    return not _PROSE_AFTER.match(after)
