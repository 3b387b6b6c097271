from datetime import timedelta

from core import outbox
from sac.meli import api
from sac.models import Account
from sac.post_sale import drafting, reading, replying


# If this one gives up, the poll of unread threads still finds the message.
@outbox.handler("sac.message", give_up_after=timedelta(hours=1))
def find_thread(account_id: int, message_id: str) -> None:
    if pack_id := reading.find_pack(Account.objects.get(pk=account_id), message_id):
        outbox.enqueue("sac.thread", provider=api.PROVIDER, account_id=account_id, pack_id=pack_id)


@outbox.handler(
    "sac.thread",
    lane=outbox.Lane.MODEL,
    give_up_after=timedelta(minutes=30),
    on_failure=drafting.give_up,
)
def review_thread(account_id: int, pack_id: str) -> None:
    drafting.review(account_id, pack_id)


@outbox.handler("sac.moderation", on_failure=replying.give_up_on_moderation)
def check_moderation(draft_id: int) -> None:
    replying.check_moderation(draft_id)
