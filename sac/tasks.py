from datetime import timedelta

from core import outbox
from core.ticks import every_tick
from sac import polling
from sac.claims import jobs as claims_jobs
from sac.drafts import jobs as drafts_jobs
from sac.post_sale import jobs as post_sale_jobs
from sac.questions import jobs as questions_jobs

__all__ = [
    "claims_jobs",
    "drafts_jobs",
    "post_sale_jobs",
    "questions_jobs",
]  # they register on import

# A poll that keeps failing gives way to the next one instead of backing off for hours.
_POLL_FOR = timedelta(minutes=10)

outbox.handler("sac.poll_questions", give_up_after=_POLL_FOR)(polling.poll_questions)
outbox.handler("sac.poll_threads", give_up_after=_POLL_FOR)(polling.poll_threads)
outbox.handler("sac.poll_claims", give_up_after=_POLL_FOR)(polling.poll_claims)
outbox.handler("sac.announce_backlog")(polling.announce_backlog)

every_tick(polling.poll_due_accounts)
