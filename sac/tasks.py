"""This app's jobs and periodic work."""

from datetime import datetime, timedelta

from core import outbox
from core.work import ticks
from sac import polling, readers
from sac.claims import advice, reviews
from sac.claims import sending as claim_sending
from sac.drafts import sending
from sac.models import Account
from sac.post_sale import drafting, finding, replying
from sac.questions import automatic, handling

# A poll that keeps failing gives way to the next one instead of backing off for hours.
_POLL_FOR = timedelta(minutes=10)


@readers.reader("sac.question", show_unread=handling.show_unprepared, lane=outbox.Lane.MODEL)
def read_question(account_id: int, question_id: str) -> None:
    handling.handle(account_id, question_id)


@outbox.handler(automatic.JOB, give_up_after=readers.PATIENCE, on_failure=automatic.give_up)
def send_answer(question_pk: int) -> None:
    automatic.send(question_pk)


@readers.reader("sac.message")
def find_thread(account_id: int, message_id: str, refusals: int = 0) -> None:
    finding.find_thread(account_id, message_id, refusals)


@readers.reader("sac.thread", show_unread=drafting.show_unread, lane=outbox.Lane.MODEL)
def review_thread(account_id: int, pack_id: str) -> None:
    drafting.review(account_id, pack_id)


@outbox.handler(
    "sac.moderation", on_failure=replying.give_up_on_moderation, safe_after_restore=True
)
def check_moderation(draft_id: int) -> None:
    replying.check_moderation(draft_id)


@outbox.handler(sending.JOB, give_up_after=timedelta(minutes=5), on_failure=sending.give_up)
def send_draft(draft_id: int) -> None:
    sending.deliver(draft_id)


@outbox.handler("sac.claim", safe_after_restore=True)
def review_claim(account_id: int, claim_id: str | int) -> None:
    """`claim_id` is Mercado Livre's."""
    if account := Account.objects.filter(pk=account_id, active=True).first():
        reviews.refresh(account, str(claim_id))


@outbox.handler(advice.JOB, lane=outbox.Lane.MODEL, safe_after_restore=True)
def advise(claim_id: int, again: bool = False) -> None:
    advice.advise(claim_id, again)


@outbox.handler(
    "sac.claim_action", give_up_after=claim_sending.SEND_WITHIN, on_failure=claim_sending.give_up
)
def send_claim_action(action_id: int) -> None:
    claim_sending.send(action_id)


@outbox.handler("sac.poll_questions", give_up_after=_POLL_FOR, safe_after_restore=True)
def poll_questions(account_id: int) -> None:
    polling.poll_questions(account_id)


@outbox.handler("sac.poll_threads", give_up_after=_POLL_FOR, safe_after_restore=True)
def poll_threads(account_id: int) -> None:
    polling.poll_threads(account_id)


@outbox.handler("sac.poll_claims", give_up_after=_POLL_FOR, safe_after_restore=True)
def poll_claims(account_id: int) -> None:
    polling.poll_claims(account_id)


@outbox.handler("sac.announce_backlog")
def announce_backlog(account_id: int) -> None:
    polling.announce_backlog(account_id)


@ticks.every_tick("sac.polling.poll_due_accounts")
def poll_due_accounts(now: datetime) -> None:
    polling.poll_due_accounts(now)
