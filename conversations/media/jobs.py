from datetime import timedelta

from conversations.media import downloads, transcripts
from core import outbox

outbox.handler(
    "whatsapp.fetch_media",
    give_up_after=timedelta(hours=1),
    on_failure=downloads.give_up,
    retriable=False,  # its bubble has the button
)(downloads.fetch)
outbox.handler(
    "conversations.transcribe",
    lane=outbox.Lane.MODEL,
    give_up_after=timedelta(minutes=2),
    on_failure=transcripts.give_up,
    retriable=False,
)(transcripts.transcribe)
