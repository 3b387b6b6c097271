"""What was unfinished in a backup may have been finished since. A person decides, not a worker."""

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from conversations import handoffs, intake, outgoing
from conversations.lifecycle import Why
from conversations.models import Message, Session, Transition, WebhookItem
from conversations.states import BOT_STATES
from core import leases
from core.errors import UnknownOutcome
from core.models import Job
from core.outbox.registry import HANDLERS
from core.reasons import HandoffReason

# These send nothing, or look at the provider before they do. Any other kind is held.
SAFE_TO_REPEAT = (
    "conversations.summarize", "conversations.transcribe", "evaluation.play", "sac.claim",
    "sac.claim_advice", "sac.message", "sac.moderation", "sac.poll_claims", "sac.poll_questions",
    "sac.poll_threads", "sac.question", "sac.thread", "whatsapp.fetch_media", "whatsapp.retest",
    "whatsapp.sync_templates", "privacy.compact", "privacy.delete_files",
    "privacy.delete_late_traces",
)  # fmt: skip
CODE = "restored"


def hold_unfinished_work() -> int:
    """Call it in the restore's transaction. Returns how many jobs and conversations it stopped."""
    doubt = UnknownOutcome(CODE, _("Restored from a backup: it may already have gone out."))
    unread = WebhookItem.objects.filter(status=WebhookItem.Status.PENDING)
    for sender in set(unread.values_list("sender", flat=True)):
        intake.read_items(sender)  # so that their conversations count as awaiting a reply
    _doubt_unsent_messages(doubt)
    # Jobs first, since a handoff's own notification is new and must leave.
    return _fail_jobs(doubt) + _hand_off_interrupted_conversations()


def _doubt_unsent_messages(doubt: UnknownOutcome) -> None:
    Message.objects.filter(status__in=outgoing.UNFINISHED).update(
        status=Message.Status.UNKNOWN,
        status_at=timezone.now(),
        error_code=doubt.code,
        error=doubt.detail,
        escalated=True,
        needs_attention=True,
    )


def _fail_jobs(doubt: UnknownOutcome) -> int:
    pending = Job.objects.filter(status=Job.Status.PENDING).exclude(kind__in=SAFE_TO_REPEAT)
    jobs = list(pending)
    pending.update(
        status=Job.Status.FAILED, error=doubt.detail, finished_at=timezone.now(), **leases.RELEASED
    )
    for job in jobs:
        if (handler := HANDLERS.get(job.kind)) and handler.on_failure:
            handler.on_failure(doubt, **job.payload)
    return len(jobs)


def _hand_off_interrupted_conversations() -> int:
    in_doubt = Q(handled_by=Message.Handler.PENDING) | Q(error_code=CODE, needs_attention=True)
    ids = Message.objects.filter(in_doubt).values("session")
    sessions = list(Session.objects.filter(pk__in=ids, state__in=BOT_STATES))
    for session in sessions:
        why = Why(Transition.Cause.SEND_FAILED, timezone.now(), note=CODE)
        handoffs.hand_off(session, HandoffReason.API_FAILURE, why)
    return len(sessions)
