"""Turns a thread in which the buyer is waiting into its one pending draft. Sends nothing."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core.errors import ProviderFailure, TemporaryFailure
from core.payloads import text_at
from core.work import leases
from sac.drafts import holding
from sac.meli import sales
from sac.models import Account, Draft, Thread
from sac.post_sale import explanations, reading, replying, suggesting, waiting
from sac.post_sale.reading import Conversation, Message
from sac.snapshots import Sale, ThreadContext

KIND = Draft.Kind.POST_SALE
ATTEMPTS_WITH_THE_SALE = 2
ATTEMPTS_WITH_THE_MODEL = 4
QUIET_AFTER_DISCARD = timedelta(days=1)


def review(account_id: int, pack_id: str) -> None:
    thread, _created = Thread.objects.get_or_create(account_id=account_id, pack_id=pack_id)
    row = Thread.objects.filter(pk=thread.pk)
    if not (token := leases.claim(row, timezone.now(), counter="attempts")):
        # The holder may have read the thread before this job's message came, so come back.
        raise TemporaryFailure("busy", _("This conversation is already being read."))
    mine = row.filter(lease_token=token)
    try:
        with leases.holding(Thread, thread.pk, token):
            _review(row.select_related("account").get(), mine)
        mine.update(attempts=0)
    finally:
        mine.update(**leases.RELEASED)


def _review(thread: Thread, mine: QuerySet[Thread]) -> None:
    try:
        conversation = reading.read_thread(thread.account, thread.pack_id)
    except ProviderFailure:
        mine.update(attempts=0)  # an outage says nothing against the sale or the model
        raise
    replies = replying.replies(thread.account, thread.pack_id)
    replying.follow(replies, conversation)
    unanswered = waiting.unanswered(conversation.messages, replies)
    if not unanswered:
        _lapse(thread, mine)
    elif unanswered[-1].id == thread.drafted_message_id:
        _refresh(thread, conversation)
    else:
        _draft(thread, mine, conversation, unanswered)


@transaction.atomic
def _lapse(thread: Thread, mine: QuerySet[Thread]) -> None:
    if mine.select_for_update().first() and holding.lapse(thread.account, KIND, thread.pack_id):
        mine.update(drafted_message_id="")  # should moderation reject that reply, draft again


@transaction.atomic
def _refresh(thread: Thread, conversation: Conversation) -> None:
    """Nothing new to answer, but a block may have come or gone, or a false alarm ended."""
    holding.lock(thread.account_id)
    if (draft := holding.pending(thread.account, KIND, thread.pack_id).first()) is None:
        return
    if not waiting.seen_by(draft) and not draft.edited:
        holding.lapse(thread.account, KIND, thread.pack_id)
        return
    error = "" if draft.error.startswith(_unread()) else draft.error
    before = text_at(draft.context, "blocked")
    if before != conversation.blocked or error != draft.error:
        block = explanations.blocked(conversation.blocked)
        rest = error.replace(explanations.blocked(before), "").replace(block, "").strip()
        draft.context["blocked"], draft.error = conversation.blocked, f"{block} {rest}".strip()
        draft.save()


def _draft(
    thread: Thread, mine: QuerySet[Thread], conversation: Conversation, unanswered: list[Message]
) -> None:
    sale = _read_sale(thread)
    context: ThreadContext = {
        "sale": sale,
        "messages": [message.snapshot() for message in conversation.messages],
        "blocked": conversation.blocked,
        "via_agent": conversation.recipient == reading.AGENT_ID,
    }
    suggestion = suggesting.NO_SUGGESTION
    if thread.attempts <= ATTEMPTS_WITH_THE_MODEL:
        suggestion = suggesting.suggest(thread, context, {message.id for message in unanswered})
    buyer_id = (sale["buyer_id"] if sale else "") or conversation.buyer_id or thread.buyer_id
    with transaction.atomic():
        if not mine.update(drafted_message_id=unanswered[-1].id, buyer_id=buyer_id):
            raise TemporaryFailure("busy", _("This conversation is already being read."))
        if suggestion.trace:
            suggestion.trace.save()
        holding.hold(
            thread.account,
            KIND,
            thread.pack_id,
            reason=suggestion.reason,
            suggestion=suggestion.text,
            title=", ".join(item["title"] for item in sale["items"]) if sale else "",
            buyer_text="\n".join(m.text or ", ".join(m.attachments) for m in unanswered).strip(),
            asked_at=unanswered[0].at or timezone.now(),
            context=context,
            turn=suggestion.trace.turn if suggestion.trace else None,
            error=explanations.blocked(conversation.blocked) or _last_rejection(conversation),
        )


def _read_sale(thread: Thread) -> Sale | None:
    """Worth a retry or two, but not worth keeping the buyer waiting."""
    try:
        return sales.read_sale(thread.account, thread.pack_id)
    except ProviderFailure as failure:
        if isinstance(failure, TemporaryFailure) and thread.attempts <= ATTEMPTS_WITH_THE_SALE:
            raise
        return None


def _last_rejection(conversation: Conversation) -> str:
    reasons = [message.rejection for message in conversation.messages if message.from_seller]
    return explanations.rejected(reasons[-1]) if reasons and reasons[-1] else ""


def _unread() -> str:
    return _("The latest messages could not be read. Look on Mercado Livre.")


@transaction.atomic
def show_unread(failure: ProviderFailure, account_id: int, pack_id: str) -> None:
    """The thread cannot be read, and a buyer may be waiting in it: tell a person."""
    account = Account.objects.get(pk=account_id)
    holding.lock(account_id)
    error, now = f"{_unread()} {failure.detail}".strip(), timezone.now()
    if holding.pending(account, KIND, pack_id).update(error=error, updated_at=now):
        return
    last = holding.drafts_of(account, KIND, pack_id).last()
    dismissed = last and last.status == Draft.Status.DISCARDED and not waiting.seen_by(last)
    if last and dismissed and now - last.updated_at < QUIET_AFTER_DISCARD:
        return
    holding.hold(
        account,
        KIND,
        pack_id,
        reason=Draft.Reason.POST_SALE,
        suggestion="",
        title=last.title if last else "",
        buyer_text="",
        asked_at=now,
        context=ThreadContext(sale=None, messages=[], blocked=""),
        error=error,
    )
