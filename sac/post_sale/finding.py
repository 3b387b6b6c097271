"""From a notified message to the thread that holds it."""

from core import outbox
from sac.meli import api
from sac.models import Account
from sac.post_sale import reading

MOST_REFUSALS = 100  # about a day's worth; after them, the poll of unread threads still finds it
LONGEST_PAUSE = 900


def find_thread(account_id: int, message_id: str, refusals: int = 0) -> None:
    try:
        pack_id = reading.find_pack(Account.objects.get(pk=account_id), message_id)
    except api.Refused:
        # The notification can arrive before the message is readable, or while access is denied.
        if refusals >= MOST_REFUSALS:
            raise
        outbox.enqueue(
            "sac.message",
            provider=api.PROVIDER,
            delay=min(2 ** (refusals + 1), LONGEST_PAUSE),
            account_id=account_id,
            message_id=message_id,
            refusals=refusals + 1,
        )
        return
    if pack_id:
        outbox.enqueue("sac.thread", provider=api.PROVIDER, account_id=account_id, pack_id=pack_id)
