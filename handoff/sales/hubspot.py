"""A lead in HubSpot: one contact for the person, one deal for the session."""

import uuid

from handoff.models import HubSpot
from handoff.sales.answers import unreadable
from handoff.sales.hubspot_api import HubSpotApi
from handoff.sales.leads import Lead, Memory

# Each contact property, and the lead's value that it comes from.
_SOURCES = {
    "email": "email",
    "firstname": "name",
    "lastname": "name",
    "phone": "phone",
    "company": "company",
    "address": "address",
    "city": "city",
    "zip": "cep",
}


def send(lead: Lead, memory: Memory) -> None:
    settings = HubSpot.current()
    api = HubSpotApi(settings)
    _send_contact(api, lead, memory)
    _send_deal(api, _deal_properties(lead, settings), lead.reference, memory)
    pair = {"deal": memory.record.deal_id, "contact": memory.record.customer_id}
    if memory.record.sent.get("association") != pair:
        api.associate(pair["deal"], pair["contact"])
        _acknowledge(memory, "association", pair)


def _send_contact(api: HubSpotApi, lead: Lead, memory: Memory) -> None:
    wanted = _contact_properties(lead)
    found = _find_contact(api, lead, memory) or _create_contact(api, wanted, memory)
    if found["id"] != memory.record.customer_id:
        _acknowledge(memory, "contact", {})
    memory.keep_customer(found["id"])
    changes = {
        name: value
        for name, value in _unsent(memory, "contact", wanted).items()
        if found.get(name) != value and (not found.get(name) or _may_replace(name, lead, memory))
    }
    if changes and not api.update("contacts", found["id"], changes):
        raise unreadable()  # deleted since we read it: the next attempt starts over
    _acknowledge(memory, "contact", wanted)


def _find_contact(api: HubSpotApi, lead: Lead, memory: Memory) -> dict[str, str] | None:
    record, email = memory.record, lead.get("email")
    if email and (found := api.contact(email, _SOURCES, by="email")):
        return found
    # A contact that was matched by an e-mail, since corrected, is somebody else.
    is_mine = record.created_customer or record.sent.get("contact", {}).get("email") == email
    own = [record.customer_id] if record.customer_id and is_mine else []
    for contact_id in own + memory.other_customer_ids:
        if found := api.contact(contact_id, _SOURCES):
            return found
    return None


def _create_contact(api: HubSpotApi, wanted: dict[str, str], memory: Memory) -> dict[str, str]:
    keys = [record.customer_key for record in (memory.record, *memory.others)]
    key = next(filter(None, keys), "")
    with memory.creating_customer():
        if "email" in wanted and not key:
            contact_id, is_new = api.create_contact(wanted)
        else:
            memory.keep(customer_key=key or str(uuid.uuid4()))
            contact_id, is_new = api.upsert("contacts", memory.record.customer_key, wanted), True
    memory.keep(customer_id=contact_id, created_customer=is_new)
    _acknowledge(memory, "contact", {})
    if found := wanted | {"id": contact_id} if is_new else api.contact(contact_id, _SOURCES):
        return found
    raise unreadable()


def _may_replace(name: str, lead: Lead, memory: Memory) -> bool:
    if memory.is_superseded:
        return False
    if memory.record.created_customer or _SOURCES[name] in lead.corrected:
        return True
    return name != "email" and lead.registered and memory.customer_is_ours


def _send_deal(api: HubSpotApi, wanted: dict[str, str], reference: str, memory: Memory) -> None:
    deal_id, changes = memory.record.deal_id, _unsent(memory, "deal", wanted)
    if "dealstage" in changes:  # a stage means something only in its pipeline
        changes["pipeline"] = wanted["pipeline"]
    if not deal_id or (changes and not api.update("deals", deal_id, changes)):
        memory.keep(deal_id=api.upsert("deals", reference, wanted))
    _acknowledge(memory, "deal", wanted)


def _unsent(memory: Memory, part: str, wanted: dict[str, str]) -> dict[str, str]:
    """Only what changed here is sent again, so that edits made in HubSpot stay.

    Until it is acknowledged, a changed value counts as unknown there.
    """
    sent = memory.record.sent.get(part, {})
    changes = {name: value for name, value in wanted.items() if sent.get(name) != value}
    _acknowledge(memory, part, {name: sent[name] for name in wanted.keys() - changes.keys()})
    return changes


def _acknowledge(memory: Memory, part: str, values: dict[str, str]) -> None:
    if memory.record.sent.get(part, {}) != values:
        memory.keep(sent=memory.record.sent | {part: values})


def _contact_properties(lead: Lead) -> dict[str, str]:
    properties = {name: lead.get(source) for name, source in _SOURCES.items()}
    properties["firstname"], _, properties["lastname"] = lead.get("name").partition(" ")
    return _filled(properties)


def _deal_properties(lead: Lead, settings: HubSpot) -> dict[str, str]:
    who = lead.get("name") or lead.get("phone") or "WhatsApp"
    stages = (settings.stages[state] for state in lead.states if state in settings.stages)
    # A blank amount is sent too: it clears a total that no longer holds.
    amount = {} if lead.amount is None else {"amount": lead.amount}
    return amount | _filled(
        {
            "dealname": " - ".join(filter(None, [lead.service, who])),
            "description": lead.description,
            "pipeline": settings.pipeline or "default",
            "dealstage": next(stages, ""),
        }
    )


def _filled(properties: dict[str, str]) -> dict[str, str]:
    """An empty value would clear the property."""
    return {name: value.strip() for name, value in properties.items() if value.strip()}
