from datetime import timedelta

from core import outbox
from sac.drafts import sending


@outbox.handler("sac.send_draft", give_up_after=timedelta(minutes=5), on_failure=sending.give_up)
def send_draft(draft_id: int) -> None:
    sending.deliver(draft_id)
