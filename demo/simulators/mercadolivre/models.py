import secrets
from decimal import Decimal
from typing import ClassVar

from django.db import models
from django.utils import timezone

from demo.simulators.mercadolivre.store import LISTINGS, Listing

MAX_QUESTION = MAX_ANSWER = 2000
MAX_SELLER_MESSAGE = 350
MAX_BUYER_MESSAGE = 3500


def new_id() -> int:
    """Wider than 32 bits, as the real ones are."""
    return 2 * 10**12 + secrets.randbelow(10**12)


def new_note_id() -> str:
    return secrets.token_hex(16)


class Credential(models.Model):
    class Kind(models.TextChoices):
        CODE = "code"
        ACCESS = "access"
        REFRESH = "refresh"

    value = models.CharField(max_length=64, primary_key=True)
    kind = models.CharField(max_length=7, choices=Kind)
    expires_at = models.DateTimeField()
    challenge = models.TextField(blank=True)
    redirect_uri = models.TextField(blank=True)

    objects: ClassVar[models.Manager["Credential"]] = models.Manager()

    def __str__(self) -> str:
        return self.kind


class Inquiry(models.Model):
    """A question on a listing."""

    id = models.BigIntegerField(primary_key=True, default=new_id)
    item_id = models.CharField(max_length=16)
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    answer = models.TextField(blank=True)
    answered_at = models.DateTimeField(null=True)

    objects: ClassVar[models.Manager["Inquiry"]] = models.Manager()

    class Meta:
        ordering = ["at"]

    def __str__(self) -> str:
        return str(self.pk)


class Purchase(models.Model):
    """An order of one item. Its id also names its pack and its shipment."""

    id = models.BigIntegerField(primary_key=True, default=new_id)
    item_id = models.CharField(max_length=16)
    at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[models.Manager["Purchase"]] = models.Manager()

    class Meta:
        ordering = ["-at"]

    def __str__(self) -> str:
        return str(self.pk)

    @property
    def listing(self) -> Listing:
        return LISTINGS[self.item_id]

    @property
    def notes(self) -> models.QuerySet["Note"]:
        return Note.objects.filter(purchase=self)

    @property
    def claim(self) -> "Complaint | None":
        return Complaint.objects.filter(purchase=self).first()

    @property
    def delivered(self) -> bool:
        """Nothing travels here: a parcel has arrived once its buyer finds fault with it."""
        claim = self.claim
        return claim is not None and claim.reason == Complaint.Reason.DEFECTIVE


class Complaint(models.Model):
    """A claim."""

    class Reason(models.TextChoices):
        DEFECTIVE = "PDD9549", "O produto chegou com defeito"
        NOT_RECEIVED = "PNR3430", "Não recebi o produto"

    id = models.BigIntegerField(primary_key=True, default=new_id)
    purchase = models.OneToOneField(Purchase, models.CASCADE)
    reason = models.CharField(max_length=8, choices=Reason)
    in_dispute = models.BooleanField(default=False)
    return_allowed = models.BooleanField(default=False)
    offered_percentage = models.PositiveSmallIntegerField(default=0)
    declined_offers = models.PositiveSmallIntegerField(default=0)
    refunded_percentage = models.PositiveSmallIntegerField(default=0)
    at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(auto_now=True)

    objects: ClassVar[models.Manager["Complaint"]] = models.Manager()

    class Meta:
        ordering = ["at"]

    def __str__(self) -> str:
        return str(self.pk)

    @property
    def is_open(self) -> bool:
        return not self.refunded_percentage

    @property
    def amount(self) -> Decimal:
        """What was refunded or, until then, what is on offer."""
        return self.share(self.refunded_percentage or self.offered_percentage)

    def share(self, percentage: int) -> Decimal:
        price: Decimal = self.purchase.listing.price
        return round(price * percentage / 100, 2)


class Note(models.Model):
    """A message about a purchase, in its thread or in its claim."""

    id = models.CharField(max_length=32, primary_key=True, default=new_note_id)
    purchase = models.ForeignKey(Purchase, models.CASCADE)
    in_claim = models.BooleanField(default=False)
    from_seller = models.BooleanField(default=False)
    to_mediator = models.BooleanField(default=False)
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True)

    objects: ClassVar[models.Manager["Note"]] = models.Manager()

    class Meta:
        ordering = ["at"]

    def __str__(self) -> str:
        return str(self.pk)
