from datetime import timedelta

from core import outbox
from sac.questions import automatic, handling

# A buyer does not wait long: after this, a person gets the question.
PATIENCE = timedelta(minutes=15)

outbox.handler(
    "sac.question", lane=outbox.Lane.MODEL, give_up_after=PATIENCE, on_failure=handling.give_up
)(handling.handle)
outbox.handler(automatic.JOB, give_up_after=PATIENCE, on_failure=automatic.give_up)(automatic.send)
