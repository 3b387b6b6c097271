"""What was unfinished in a backup may have been finished since. A person decides, not a worker."""

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from conversations import department_menu, outgoing
from conversations.models import Message, Session, Transition, WebhookItem
from conversations.receive import intake
from conversations.sessions import handoffs
from conversations.sessions.lifecycle import Why
from conversations.states import BOT_STATES
from core.errors import UnknownOutcome
from core.models import Job
from core.outbox.registry import HANDLERS
from core.reasons import HandoffReason
from core.work import leases

CODE = "restored"


def hold_unfinished_work() -> int:
    """Call it in the restore's transaction. Returns how many jobs and conversations it stopped."""
    doubt = UnknownOutcome(CODE, _("Restored from a backup: it may already have gone out."))
    unread = WebhookItem.objects.filter(status=WebhookItem.Status.PENDING)
    for sender in set(unread.values_list("sender", flat=True)):
        intake.read_items(sender)  # so that their conversations count as awaiting a reply
    _doubt_unsent_messages(doubt)
    # Jobs first, since a handoff's own notification is new and must leave.
    held = _fail_jobs(doubt) + _hand_off_interrupted_conversations()
    _forgo_courtesies()
    return held


def _doubt_unsent_messages(doubt: UnknownOutcome) -> None:
    unfinished = Message.objects.filter(status__in=outgoing.UNFINISHED)
    unfinished.update(
        status=Message.Status.UNKNOWN,
        status_at=timezone.now(),
        error_code=doubt.code,
        error=doubt.detail,
        escalated=True,
        needs_attention=~Q(purpose__in=Message.COURTESIES),
    )


def _forgo_courtesies() -> None:
    """A nudge or a notice that was still to come may have gone out since."""
    Session.objects.filter(state__in=BOT_STATES, nudged_at=None).update(nudged_at=timezone.now())
    Session.objects.filter(notice_due_at__isnull=False).update(notice_due_at=None)


def _fail_jobs(doubt: UnknownOutcome) -> int:
    safe = [kind for kind, handler in HANDLERS.items() if handler.safe_after_restore]
    pending = Job.objects.filter(status=Job.Status.PENDING).exclude(kind__in=safe)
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
    interrupted = Q(pk__in=ids) | Q(pk__in=department_menu.at_the_menu().values("pk"))
    sessions = list(Session.objects.filter(interrupted, state__in=BOT_STATES))
    for session in sessions:
        why = Why(Transition.Cause.SEND_FAILED, timezone.now(), note=CODE)
        handoffs.hand_off(session, HandoffReason.API_FAILURE, why)
    return len(sessions)
