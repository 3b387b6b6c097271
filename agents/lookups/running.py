"""One lookup for one contact. It writes nothing, and every foreseen failure is an outcome."""

import json
import logging
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import Any

import httpx2
from django.utils.translation import gettext as _

from agents.briefing import Consultation
from agents.lookups import address, fetching, phones
from agents.lookups.definitions import Lookup, parse_headers
from agents.lookups.ownership import own_part
from agents.lookups.showing import Unshowable, shown
from agents.validation import as_text
from core.encryption import UnreadableSecret
from core.errors import ProviderFailure
from core.text import decode

logger = logging.getLogger(__name__)

# Systems also say "no such record" by refusing its number.
_NO_RECORD = {400, 404, 410, 422}


class Outcome(StrEnum):
    FOUND = "found"
    NOT_FOUND = "not_found"  # or someone else's
    BAD_ARGUMENTS = "bad_arguments"
    FAILED = "failed"


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    text: str  # all that the agent may see
    # Why it sees nothing. Only for an admin: it tells another person's record from a missing one.
    why: str = ""


def consult(
    lookup: Lookup, arguments: Mapping[str, object], *, phone: str, external_id: str = ""
) -> Consultation:
    """What an agent, an operator or a trace may have."""
    result = run(lookup, arguments, phone=phone, external_id=external_id)
    return Consultation(lookup.code, given(lookup, arguments), result.outcome.value, result.text)


def given(lookup: Lookup, arguments: Mapping[str, object]) -> dict[str, str]:
    """The lookup's own parameters as text. One that is too long stays so, to be refused."""
    keys = (parameter.key for parameter in lookup.parameters)
    return {key: as_text("text", arguments.get(key))[: address.MAX_VALUE + 1] for key in keys}


def run(
    lookup: Lookup, arguments: Mapping[str, object], *, phone: str, external_id: str = ""
) -> Result:
    """`phone` is the contact's WhatsApp number, never one that they typed."""
    contact = {address.PHONE: phones.whole_number(phone), address.EXTERNAL_ID: external_id}
    try:
        url = address.fill(lookup.url, given(lookup, arguments) | contact)
    except address.UnfitValue as unfit:
        return _unfit(unfit.name)
    if isinstance(lookup.headers, UnreadableSecret):
        why = _("The stored headers cannot be read with the current key. Enter them again.")
        return _failed(lookup, "unreadable_headers", why)
    try:
        response = fetching.fetch(url, parse_headers(lookup.headers))
    except ProviderFailure as failure:
        return _failed(lookup, failure.code, _failure_in_words(failure.code))
    return _read_response(lookup, response, phone)


def read(lookup: Lookup, answer: Any, *, phone: str) -> Result:
    """What may be shown of an answer's JSON, live or recorded."""
    if answer in (None, [], {}):
        return _nothing(_("The system's answer is empty."))
    if lookup.owner:
        is_theirs = partial(phones.is_number, phones.whole_number(phone))
        if (answer := own_part(answer, lookup.owner, is_theirs)) is None:
            return _nothing(_why_not_theirs(lookup))
    try:
        text = shown(answer, lookup.show)
    except Unshowable as error:
        return _failed(lookup, "unshowable", str(error))
    if not text:
        return _nothing(_("The answer has none of the fields to show."))
    return Result(Outcome.FOUND, text)


def _read_response(lookup: Lookup, response: httpx2.Response, phone: str) -> Result:
    status = response.status_code
    if status in _NO_RECORD:
        return _nothing(_("The system answered %d: it has no such record.") % status)
    if not response.is_success:
        return _failed(lookup, f"http_{status}", _status_in_words(status))
    try:
        return read(lookup, json.loads(decode(response.content).strip() or "null"), phone=phone)
    except RecursionError:
        return _failed(lookup, "too_deep", _("The answer is nested too deeply."))
    except ValueError:
        return _failed(lookup, "not_json", _("The answer is not JSON. It may be a sign-in page."))


def _nothing(why: str) -> Result:
    return Result(Outcome.NOT_FOUND, "Nada foi encontrado para este cliente com esses dados.", why)


def _failed(lookup: Lookup, code: str, why: str) -> Result:
    logger.warning("Lookup %s failed: %s", lookup.code, code)
    text = "A consulta falhou: o sistema da empresa não deu uma resposta que se possa usar."
    return Result(Outcome.FAILED, text, why)


def _unfit(name: str) -> Result:
    if name in address.OF_CONTACT:
        why = _("The contact has no usable {%s}, so the system was not asked.")
        return _nothing(why % name)
    text = f"A consulta não foi feita: o argumento {name} falta ou tem caracteres não aceitos."
    why = _(
        "“%s” is empty, too long, or has a slash or another sign that could change the path. "
        "The system was not asked."
    )
    return Result(Outcome.BAD_ARGUMENTS, text, why % name)


def _why_not_theirs(lookup: Lookup) -> str:
    message = _(
        "The system answered, but this phone is not at “%s”. Either the record is someone else's, "
        "or the phone is elsewhere in the answer."
    )
    return message % lookup.owner


def _failure_in_words(code: str) -> str:
    return {
        "busy": _("The system is slow, and too many lookups are already waiting for it."),
        "unreachable": _("The system could not be reached. Check the address and its certificate."),
        "too_large": _("The answer is larger than %d MB.") % (fetching.MAX_BYTES // 2**20),
        "bad_configuration": _("The address or a header holds characters that cannot be sent."),
    }.get(code, _("The system gave no whole answer within %d seconds.") % fetching.SECONDS)


def _status_in_words(status: int) -> str:
    if status in (401, 403):
        return _("The system answered %d: it refused the credentials. Check the headers.") % status
    if 300 <= status < 400:
        return _("The system answered %d, a redirect. Give the final address.") % status
    return _("The system answered with error %d.") % status
