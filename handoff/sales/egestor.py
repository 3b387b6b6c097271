"""A lead in eGestor: one customer for each document."""

from collections.abc import Iterator
from typing import Any

from core.payloads import text_at
from handoff.models import EGestor
from handoff.sales import egestor_fields as fields
from handoff.sales.answers import required_id
from handoff.sales.egestor_api import EGestorApi
from handoff.sales.leads import Lead, Memory
from handoff.sales.viacep import place_of

Found = tuple[str, dict[str, Any]]


def send(lead: Lead, memory: Memory) -> None:
    api = EGestorApi(EGestor.current())
    customer = fields.customer_of(lead, place_of(lead.get("cep")))
    if not (found := next(_matches(api, lead, memory), None)):
        with memory.creating_customer():
            memory.keep(customer_id=api.create(fields.with_order(customer, lead)))
        return
    code, stored = found
    memory.keep_customer(code)
    if memory.is_superseded:
        return
    record = fields.merged(stored, customer, lead.corrected, ours=memory.customer_is_ours)
    record = fields.with_order(record, lead)
    if record != stored:
        api.write(code, record)


def _matches(api: EGestorApi, lead: Lead, memory: Memory) -> Iterator[Found]:
    """The best first. It is lazy, so a kept code saves the searches."""
    own, document = memory.record.customer_id, lead.get("document")
    mistyped: list[Found] = []
    for code in filter(None, dict.fromkeys([own, *memory.other_customer_ids])):
        if (stored := api.read(code)) is None:
            continue
        if not document or fields.document_of(stored) in ("", document):
            yield code, stored
        elif code == own and memory.record.created_customer:
            mistyped.append((code, stored))  # we created it, with a document since corrected
    for row in _candidates(api, lead):
        if fields.is_same_customer(lead, row):
            code = required_id(text_at(row, "codigo"))
            if stored := api.read(code):
                yield code, stored
    yield from mistyped


def _candidates(api: EGestorApi, lead: Lead) -> Iterator[Any]:
    """The cheapest searches first."""
    filters = {"email": lead.get("email"), "telefone": fields.national(lead.get("phone"))}
    for name, value in filters.items():
        if value:
            yield from api.search(name, value)
    if document := lead.get("document"):
        yield from api.around_document(document)
