from datetime import timedelta

from conversations.templating import syncing
from core import outbox
from core.ticks import every_tick

outbox.handler(syncing.JOB, give_up_after=timedelta(hours=1))(syncing.sync)
every_tick(syncing.request_due_syncs)
