from core.personal import Part, declare
from handoff.models import (
    CustomerNote,
    LeadValidation,
    Look,
    Mention,
    Note,
    SalesLease,
    SalesRecord,
)

declare(
    Part("notes", Note, session="session", job_keys=("note_id",)),
    Part("customer_notes", CustomerNote, contact="contact"),
    Part("sales_records", SalesRecord, session="session", job_keys=("record_id",)),
    # These say nothing about the customer.
    Part("mentions", Mention, session="note__session", exported=False),
    Part("looks", Look, session="session", exported=False),
    Part("lead_validations", LeadValidation, session="session", exported=False),
    Part("sales_leases", SalesLease, contact="contact", one_per=("target",), exported=False),
)
