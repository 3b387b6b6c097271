"""The owner of a conversation changes its quote, and sends it."""

from decimal import Decimal
from typing import Any
from uuid import UUID

from django.core.files.base import ContentFile
from django.db import transaction
from django.utils.translation import gettext as _

from agents.prices.quotes import Quote
from agents.profile import current_profile
from conversations.models import Message, Session
from core import audit, outbox
from core.errors import Conflict
from core.models import User
from handoff import access
from handoff.actions import replying
from handoff.actions.ownership import require_owner
from handoff.quoting import documents, pdf, stored
from handoff.quoting.drafting import Change, Draft, draft


@transaction.atomic
def save_quote(session_id: UUID | str, *, user: User, change: Change, version: str) -> Session:
    """`version` is that of the quote which the change began from."""
    session = access.lock_session(session_id, user)
    require_owner(session, user)
    before, new = stored.quote_of(session), draft(session, current_profile(), change)
    if (new.items, new.quote) == (stored.items_of(session), before):
        return session  # also a repeat whose first answer was lost
    if version != stored.version_of(session):
        message = _("Not saved: the quote changed meanwhile. Open it again to see how it stands.")
        raise Conflict("quote_changed", message)
    _store(session, new)
    _audit(session, user, before, new)
    outbox.emit("session.corrected", session_id=str(session.pk))
    return session


@transaction.atomic
def send_quote(
    session_id: UUID | str, *, user: User, version: str, as_pdf: bool, idempotency_key: str = ""
) -> Message:
    session = access.lock_session(session_id, user)
    if first := replying.already_sent(session, user, idempotency_key):
        return first
    require_owner(session, user)
    if version != stored.version_of(session):
        message = _("Not sent: the quote changed meanwhile. Open it again to see how it stands.")
        raise Conflict("quote_changed", message)
    total = documents.quote_to_send(session).total
    audit.record("QUOTE_SENT", actor=user, external_id=session.pk, amount=_written(total))
    if not as_pdf:
        text = documents.message_of(session, user)
        return replying.reply(session_id, user=user, text=text, idempotency_key=idempotency_key)
    sheet = documents.sheet_of(session, user)
    return replying.reply_with_file(
        session_id,
        user=user,
        upload=ContentFile(pdf.render(sheet), name=sheet.file_name),
        kind=Message.Kind.DOCUMENT,
        mime_type="application/pdf",
        caption=documents.caption_of(user),
        idempotency_key=idempotency_key,
    )


def _store(session: Session, new: Draft) -> None:
    nothing: dict[str, Any] = {"servico": "", "qualification_data": {}}
    first = new.items[0] if new.items else nothing
    for key, value in session.qualification_data.items():
        if first["qualification_data"].get(key) != value:  # no message gave the new value
            session.field_sources.get("qualification_data", {}).pop(key, None)
    session.service, session.qualification_data = first["servico"], first["qualification_data"]
    session.items, session.adjustments = new.items, new.adjustments
    session.quote, session.quote_edited = new.quote.to_json() if new.quote else None, True
    session.save()


def _audit(session: Session, user: User, before: Quote | None, new: Draft) -> None:
    def record(action: str, amount: Decimal | None, **data: object) -> None:
        audit.record(action, actor=user, external_id=session.pk, amount=_written(amount), **data)

    record("QUOTE_EDITED", new.quote.total if new.quote else None)
    discount = stored.discount_in(new.quote)
    if discount and discount != stored.discount_in(before):
        percent = _written(discount.percent and -discount.percent)
        record("QUOTE_DISCOUNTED", discount.amount and -discount.amount, percentage=percent)
    for line in new.priced_by_hand:
        if not before or line not in before.lines:
            record("QUOTE_PRICED", line.price, code=line.service)


def _written(amount: Decimal | None) -> str | None:
    return None if amount is None else f"{amount:f}"
