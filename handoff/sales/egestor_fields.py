"""A lead as an eGestor customer, and how it joins a record that exists. Pure."""

import re
from typing import Any

from agents.validation import normalise
from core.payloads import list_at, text_at
from core.text import digits, fold
from handoff.sales.leads import Lead
from handoff.sales.viacep import Place

NAME_LIMIT = 60
_STREET = re.compile(r"(.+?),\s*(?:n[º°o.]*\s*)?([0-9]+[a-z]?|s/n)(?:[\s,-]+(.*))?", re.I | re.S)
_ADDRESS = ("logradouro", "numero", "complemento", "bairro", "cidade", "uf", "cep", "codIBGE")
_SOURCES = {
    "nomeParaContato": {"name"},
    "fantasia": {"company"},
    "cpfcnpj": {"document"},
}


def customer_of(lead: Lead, place: Place) -> dict[str, Any]:
    person, company, address = lead.get("name"), lead.get("company"), lead.get("address")
    is_company = len(lead.get("document")) == 14
    name = (company if is_company else person) or person or company or lead.get("phone")
    parts = _STREET.fullmatch(address)
    street, number, complement = parts.groups() if parts else (address, "", "")
    customer = {
        "nome": name[:NAME_LIMIT].strip(),
        "nomeParaContato": person[:NAME_LIMIT].strip(),
        "fantasia": company[:NAME_LIMIT].strip(),
        "tipo": ["cliente"],
        "cpfcnpj": lead.get("document"),
        "emails": [lead.get("email")] if lead.get("email") else [],
        "fones": [national(lead.get("phone"))] if lead.get("phone") else [],
        "cep": int(lead.get("cep") or 0),
        "logradouro": street,
        "numero": number,
        "complemento": complement,
        "bairro": place.district,
        "cidade": place.city or lead.get("city"),
        "codIBGE": place.city_code,
        "uf": place.state,
    }
    return {key: value for key, value in customer.items() if value}


def with_order(record: dict[str, Any], lead: Lead) -> dict[str, Any]:
    """The notes hold one line for each conversation's order, which a later change replaces."""
    start, notes = f"{lead.order_title}: ", text_at(record, "obs").splitlines()
    own = [start + lead.order] if lead.order else []
    if [line for line in notes if line.startswith(start)] == own:
        return record
    return record | {"obs": "\n".join([n for n in notes if not n.startswith(start)] + own)}


def national(phone: str) -> str:
    return phone.removeprefix("+55")


def is_same_customer(lead: Lead, row: Any) -> bool:
    """By document. E-mail and phone decide only for a company that asks for no document."""
    if document := lead.get("document"):
        return document_of(row) == document
    if email := lead.get("email"):
        return _is_listed(email, list_at(row, "emails"))
    return bool(lead.get("phone")) and _is_listed(lead.get("phone"), list_at(row, "fones"))


def document_of(row: Any) -> str:
    stored = row.get("cpfcnpj") if isinstance(row, dict) else None
    return normalise("cpf_cnpj", stored) or text_at(row, "cpfcnpj")


def merged(
    stored: dict[str, Any], new: dict[str, Any], corrected: frozenset[str], *, ours: bool
) -> dict[str, Any]:
    """Lists grow and blanks are filled. A value is replaced if it was `ours`, or is corrected."""
    record = dict(stored)
    for key in ("tipo", "emails", "fones"):
        listed = list_at(stored, key)
        if added := [value for value in new.get(key, []) if not _is_listed(value, listed)]:
            record[key] = listed + added
    name_source = {"company"} if len(new.get("cpfcnpj", "")) == 14 else {"name"}
    for key, sources in (_SOURCES | {"nome": name_source}).items():
        if key in new and (ours or not stored.get(key) or sources & corrected):
            record[key] = new[key]
    return _with_address(record, new, ours or bool(corrected & {"cep", "address", "city"}))


def _with_address(record: dict[str, Any], new: dict[str, Any], replace: bool) -> dict[str, Any]:
    """Two addresses are never mixed: the one that gives way is written in the notes."""
    address = {key: new[key] for key in _ADDRESS if key in new}
    old = {key: record[key] for key in _ADDRESS if record.get(key)}
    differing = {k for k in address.keys() & old.keys() if _part(k, old) != _part(k, address)}
    if not differing - {"bairro"}:
        return record | address | old
    if not replace:
        return _noted(record, "Endereço informado no WhatsApp", address)
    stale = {"numero", "complemento"} if differing & {"logradouro", "numero"} else set()
    stale |= {"bairro"} if "cep" in differing else set()
    stale |= {"codIBGE", "uf"} if "cidade" in differing else set()
    return _noted(record, "Endereço anterior", old) | dict.fromkeys(stale & set(old), "") | address


def _part(key: str, address: dict[str, Any]) -> str:
    text = text_at(address, key)
    return digits(text).zfill(8) if key == "cep" else fold(text)


def _noted(record: dict[str, Any], title: str, address: dict[str, Any]) -> dict[str, Any]:
    shown = [
        _part(k, address) if k == "cep" else str(address[k]) for k in address if k != "codIBGE"
    ]
    line, notes = f"{title}: {', '.join(shown)}", text_at(record, "obs")
    return record if line in notes else record | {"obs": f"{notes}\n{line}".strip()}


def _is_listed(value: str, entries: list[Any]) -> bool:
    """An entry is a text, or an object that holds one."""
    texts = [t for e in entries for t in (e.values() if isinstance(e, dict) else [e])]
    return _comparable(value) in map(_comparable, texts)


def _comparable(value: object) -> str:
    return normalise("phone", value) or str(value).strip().lower()
