"""What the notifications about Mercado Livre say."""

from collections.abc import Mapping

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from core.models import Company
from handoff.api.sac_serializers import ClaimSerializer, DraftSerializer
from handoff.claims.wording import VOCABULARIES
from handoff.notifications.events import Event, Notice, inert
from sac.models import Account, Claim, ClaimAction, Draft

DRAFT_CREATED = "sac.draft_created"
SEND_FAILED = "sac.send_failed"
CLAIM_OPENED = "sac.claim_opened"
CLAIM_ACTION_FAILED = "sac.claim_action_failed"
CLAIM_OFFER_DECLINED = "sac.claim_offer_declined"
BACKLOG_FOUND = "sac.backlog_found"
ACCOUNT_DISCONNECTED = "sac.account_disconnected"
ACCOUNT_UNREADABLE = "sac.account_unreadable"


def _draft_created(event: Event) -> Notice | None:
    if not (draft := Draft.objects.filter(pk=int(event.subject)).first()):
        return None
    line = _("A buyer on Mercado Livre is waiting for an answer (%(reason)s)")
    headline = line % {"reason": draft.reason_in_words()}
    link = settings.PUBLIC_URL + draft.get_absolute_url()
    return _of(draft.account, headline, link, DraftSerializer(draft).data, draft.buyer_text)


def _send_failed(event: Event) -> Notice | None:
    """Told even if the draft has moved on since. Its error may quote the text."""
    if not (draft := Draft.objects.filter(pk=int(event.subject)).first()):
        return None
    if draft.status == Draft.Status.UNKNOWN:
        headline = _("Mercado Livre did not confirm a reply, so check whether the buyer got it")
    elif draft.status == Draft.Status.PENDING:
        headline = _("A reply on Mercado Livre was not sent, and the buyer is still waiting")
    else:
        line = _("A reply on Mercado Livre had trouble being sent (now: %(status)s)")
        headline = line % {"status": draft.get_status_display()}
    link = settings.PUBLIC_URL + draft.get_absolute_url()
    return _of(draft.account, headline, link, DraftSerializer(draft).data, draft.error)


def _claim_opened(event: Event) -> Notice | None:
    if not (claim := Claim.objects.filter(pk=int(event.subject)).first()):
        return None
    headline = _("A claim was opened on Mercado Livre")
    if claim.due_at:
        due_at = timezone.localtime(claim.due_at, Company.current().schedule.zone)
        line = _("A claim was opened on Mercado Livre, to be answered by %(time)s")
        headline = line % {"time": f"{due_at:%d/%m %H:%M}"}
    link = settings.PUBLIC_URL + claim.get_absolute_url()
    return _of(claim.account, headline, link, ClaimSerializer(claim).data, claim.title)


def _claim_setback(event: Event) -> Notice | None:
    if not (action := ClaimAction.objects.filter(pk=int(event.occurrence)).first()):
        return None
    if action.answer == ClaimAction.Answer.DECLINED:
        line = _("A buyer declined a partial refund, and the claim needs a new decision")
    elif action.status == ClaimAction.Status.FAILED:
        line = _("An action on a claim was not carried out (%(action)s)")
    elif action.status == ClaimAction.Status.UNKNOWN:
        line = _("Mercado Livre did not confirm an action on a claim (%(action)s)")
    else:
        return None  # it has turned out to have happened
    headline = line % {"action": VOCABULARIES["action"][action.action]}
    link = settings.PUBLIC_URL + action.claim.get_absolute_url()
    return _of(
        action.claim.account, headline, link, ClaimSerializer(action.claim).data, action.error
    )


def _backlog_found(event: Event) -> Notice:
    account = Account.objects.get(pk=int(event.subject))
    line = _("The store %(store)s had unanswered questions, which are becoming drafts")
    link = f"{settings.PUBLIC_URL}/inbox/drafts/"
    return _of(
        account, line % {"store": inert(str(account))}, link, {"seller_id": account.seller_id}
    )


def _account_disconnected(event: Event) -> Notice | None:
    if not (account := Account.objects.filter(pk=int(event.subject), needs_reconnect=True).first()):
        return None
    line = _("Mercado Livre disconnected the store %(store)s, which must be reconnected")
    link = settings.PUBLIC_URL + reverse("admin:sac_account_change", args=[account.pk])
    body = _(
        "No question, message or claim arrives, and no answer is sent, until an administrator"
        " reconnects the store."
    )
    headline = line % {"store": inert(str(account))}
    return _of(account, headline, link, {"seller_id": account.seller_id}, body)


def _account_unreadable(event: Event) -> Notice | None:
    account = Account.objects.filter(pk=int(event.subject)).first()
    if not account or not account.trouble:
        return None
    line = _("Mercado Livre is not letting the store %(store)s be read")
    link = settings.PUBLIC_URL + reverse("admin:sac_account_change", args=[account.pk])
    headline = line % {"store": inert(str(account))}
    return _of(account, headline, link, {"seller_id": account.seller_id}, account.trouble)


def _of(
    store: Account, headline: str, link: str, data: Mapping[str, object], body: str = ""
) -> Notice:
    return Notice(headline, link, data, body, department_id=store.department_id)


DESCRIBE = {
    DRAFT_CREATED: _draft_created,
    SEND_FAILED: _send_failed,
    CLAIM_OPENED: _claim_opened,
    CLAIM_ACTION_FAILED: _claim_setback,
    CLAIM_OFFER_DECLINED: _claim_setback,
    BACKLOG_FOUND: _backlog_found,
    ACCOUNT_DISCONNECTED: _account_disconnected,
    ACCOUNT_UNREADABLE: _account_unreadable,
}
