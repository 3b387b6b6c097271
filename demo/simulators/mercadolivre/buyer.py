"""What the simulated buyer does."""

from django.db import transaction

from demo.simulators.mercadolivre import notifications
from demo.simulators.mercadolivre.models import Complaint, Inquiry, Note, Purchase
from demo.simulators.mercadolivre.store import Listing


def ask(listing: Listing, text: str) -> Inquiry:
    inquiry = Inquiry.objects.create(item_id=listing.id, text=text)
    notifications.about_question(inquiry.pk)
    return inquiry


def buy(listing: Listing) -> Purchase:
    return Purchase.objects.create(item_id=listing.id)


def write(purchase: Purchase, text: str) -> None:
    """An open claim takes the conversation over."""
    claim = purchase.claim
    if claim and claim.is_open:
        Note.objects.create(purchase=purchase, text=text, in_claim=True)
        claim.save(update_fields=["updated_at"])
        notifications.about_claim(claim.pk)
    else:
        notifications.about_message(Note.objects.create(purchase=purchase, text=text).pk)


@transaction.atomic
def complain(purchase: Purchase, reason: Complaint.Reason, text: str = "") -> Complaint:
    claim, opened = Complaint.objects.get_or_create(purchase=purchase, defaults={"reason": reason})
    if opened:
        Note.objects.create(purchase=purchase, text=text or f"{reason.label}.", in_claim=True)
        notifications.about_claim(claim.pk, "claims")
    return claim


def answer_offer(claim: Complaint, *, accept: bool) -> None:
    if claim.is_open and claim.offered_percentage:
        claim.refunded_percentage = claim.offered_percentage if accept else 0
        claim.declined_offers += not accept
        claim.offered_percentage = 0
        claim.save()
        notifications.about_claim(claim.pk)
