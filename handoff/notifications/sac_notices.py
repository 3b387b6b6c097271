"""What the notifications about Mercado Livre say."""

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from core.models import Company
from handoff.api.sac_serializers import ClaimSerializer, DraftSerializer
from handoff.notifications.events import Event, Notice, inert
from sac.models import Account, Claim, Draft

DRAFT_CREATED = "sac.draft_created"
CLAIM_OPENED = "sac.claim_opened"
BACKLOG_FOUND = "sac.backlog_found"
ACCOUNT_DISCONNECTED = "sac.account_disconnected"


def _draft_created(event: Event) -> Notice | None:
    if not (draft := Draft.objects.filter(pk=int(event.subject)).first()):
        return None
    line = _("A buyer on Mercado Livre is waiting for an answer (%(reason)s)")
    headline = line % {"reason": draft.get_reason_display()}
    link = settings.PUBLIC_URL + draft.get_absolute_url()
    return Notice(headline, link, DraftSerializer(draft).data, draft.buyer_text)


def _claim_opened(event: Event) -> Notice | None:
    if not (claim := Claim.objects.filter(pk=int(event.subject)).first()):
        return None
    headline = _("A claim was opened on Mercado Livre")
    if claim.due_at:
        due_at = timezone.localtime(claim.due_at, Company.current().schedule.zone)
        line = _("A claim was opened on Mercado Livre, to be answered by %(time)s")
        headline = line % {"time": f"{due_at:%d/%m %H:%M}"}
    link = settings.PUBLIC_URL + claim.get_absolute_url()
    return Notice(headline, link, ClaimSerializer(claim).data, claim.title)


def _backlog_found(event: Event) -> Notice:
    account = Account.objects.get(pk=int(event.subject))
    line = _("The store %(store)s had unanswered questions, which are becoming drafts")
    link = f"{settings.PUBLIC_URL}/inbox/drafts/"
    return Notice(line % {"store": inert(str(account))}, link, {"seller_id": account.seller_id})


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
    return Notice(headline, link, {"seller_id": account.seller_id}, body)


DESCRIBE = {
    DRAFT_CREATED: _draft_created,
    CLAIM_OPENED: _claim_opened,
    BACKLOG_FOUND: _backlog_found,
    ACCOUNT_DISCONNECTED: _account_disconnected,
}
