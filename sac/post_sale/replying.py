"""Posts a reply that a person approved, and follows it through moderation."""

from collections.abc import Callable
from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from core import outbox
from core.errors import PermanentFailure, ProviderFailure, TemporaryFailure
from sac.drafts import holding, outcomes
from sac.drafts.errors import NoLongerNeeded
from sac.meli import api, sales
from sac.models import Account, Draft
from sac.post_sale import explanations, reading, waiting
from sac.post_sale.reading import Conversation, Message

FOLLOW_UP_SECONDS = 60


def replies(account: Account, pack_id: str) -> list[Draft]:
    """The thread's drafts that have left, or may have."""
    drafts = holding.drafts_of(account, Draft.Kind.POST_SALE, pack_id)
    return [draft for draft in drafts if draft.possible_texts]


def prepare(draft: Draft) -> Callable[[], None] | None:
    """The step that posts it, after a fresh look at the thread. None if it is already there."""
    thread = reading.read_thread(draft.account, draft.external_id)
    if (copy := waiting.copy_of(draft, thread.messages)) and not copy.rejection:
        _record(draft, copy)
        return None
    still_waiting = waiting.unanswered(thread.messages, replies(draft.account, draft.external_id))
    if not still_waiting and any(not message.from_seller for message in thread.messages):
        raise NoLongerNeeded
    if thread.blocked:
        raise PermanentFailure("blocked", explanations.blocked(thread.blocked))
    return partial(_post, draft, thread.recipient or _buyer_of(draft))


def arrived(draft: Draft) -> bool:
    thread = reading.read_thread(draft.account, draft.external_id)
    if copy := waiting.copy_of(draft, thread.messages):
        _record(draft, copy)
    return copy is not None


def follow(drafts: list[Draft], thread: Conversation) -> None:
    """Bring drafts that have left, or may have, up to date with what the thread shows of them."""
    recorded = {draft.message_id for draft in drafts}
    for draft in reversed(drafts):  # of two with the same text, it is the newer one's
        copy = waiting.copy_of(draft, thread.messages)
        if copy is None or (copy.id != draft.message_id and copy.id in recorded):
            continue
        recorded.add(copy.id)
        if draft.status == Draft.Status.SENT and not copy.rejection:
            if draft.error and not copy.in_review:
                outcomes.sent(draft, message_id=copy.id)
        elif _is_news(draft, copy):
            _record(draft, copy)


def _is_news(draft: Draft, copy: Message) -> bool:
    if draft.status == Draft.Status.SENDING:  # its own job is looking
        return False
    if copy.rejection:
        return draft.has_left
    return not (copy.in_review and copy.id == draft.message_id)


def check_moderation(draft_id: int) -> None:
    if not (draft := Draft.objects.filter(pk=draft_id, status=Draft.Status.SENT).first()):
        return
    thread = reading.read_thread(draft.account, draft.external_id)
    if thread.migrated and not waiting.copy_of(draft, thread.messages):
        # On these threads, integrators report messages that are accepted and never delivered.
        error = _("Mercado Livre accepted the message, but the conversation does not show it.")
        outcomes.unknown(draft, error)
        return
    follow([draft], thread)
    if _in_review(draft_id):
        raise TemporaryFailure("in_review", draft.error)


def give_up_on_moderation(failure: ProviderFailure, draft_id: int) -> None:
    if draft := _in_review(draft_id):
        outcomes.unknown(draft, _("Mercado Livre has not released the message. Look on its site."))


def _in_review(draft_id: int) -> Draft | None:
    return Draft.objects.filter(pk=draft_id, status=Draft.Status.SENT).exclude(error="").first()


def _buyer_of(draft: Draft) -> str:
    sale = sales.read_sale(draft.account, draft.external_id)
    if not sale or not sale["buyer_id"]:
        raise PermanentFailure("no_recipient", _("Mercado Livre does not say who the buyer is."))
    return sale["buyer_id"]


def _post(draft: Draft, recipient: str) -> None:
    account = draft.account
    path = reading.thread_path(account, draft.external_id)
    body = {"from": {"user_id": account.seller_id}, "to": {"user_id": recipient}}
    answer = api.post(account, path, json={**body, "text": draft.text}, params=reading.TAG)
    _record(draft, reading.parse_message(account, answer))


@transaction.atomic
def _record(draft: Draft, message: Message) -> None:
    if message.rejection:
        outcomes.failed(draft, explanations.rejected(message.rejection))
        return
    note = _("Mercado Livre is reviewing the message before the buyer sees it.")
    text = waiting.text_of(draft, message)
    outcomes.sent(draft, text=text, message_id=message.id, note=note if message.in_review else "")
    # No notification is documented for a rejection that comes later.
    outbox.enqueue(
        "sac.moderation", provider=api.PROVIDER, delay=FOLLOW_UP_SECONDS, draft_id=draft.pk
    )
