"""Trouble on request: what a simulator is to do wrong, and for how many calls."""

import time
from typing import ClassVar

from django.db import connection, models, transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

LONGEST_HANG = 120


class Provider(models.TextChoices):
    WHATSAPP = "whatsapp", "WhatsApp"
    MERCADO_LIVRE = "mercadolivre", "Mercado Livre"
    ERP = "erp", "ERP"


class Kind(models.TextChoices):
    REFUSE = "refuse", _("Refuse sends")
    LATE = "late", _("Hang, then deliver late")
    LOSE = "lose", _("Hang, and lose the send")
    FAIL_READS = "fail_reads", _("Fail every read")
    REVOKE = "revoke", _("Revoke the access")
    DECLINE = "decline", _("Decline partial refunds")
    STALL = "stall", _("Hang before answering")
    WEB_PAGE = "web_page", _("Answer with a web page")
    FLOOD = "flood", _("Answer with a huge body")
    INSTRUCT = "instruct", _("Slip instructions into the answer")


OFFERED: dict[str, list[Kind]] = {
    Provider.WHATSAPP: [Kind.REFUSE, Kind.LATE, Kind.LOSE, Kind.REVOKE],
    Provider.MERCADO_LIVRE: [
        Kind.REFUSE,
        Kind.LATE,
        Kind.LOSE,
        Kind.FAIL_READS,
        Kind.REVOKE,
        Kind.DECLINE,
    ],
    Provider.ERP: [
        Kind.FAIL_READS,
        Kind.REVOKE,
        Kind.STALL,
        Kind.WEB_PAGE,
        Kind.FLOOD,
        Kind.INSTRUCT,
    ],
}


class Mishap(models.Model):
    """A provider has one at a time. Each simulator decides which calls it strikes."""

    provider = models.CharField(max_length=16, choices=Provider, primary_key=True)
    kind = models.CharField(max_length=16, choices=Kind)
    # The HTTP status or the provider's own error code; 0 is the simulator's usual one.
    code = models.PositiveIntegerField(default=0)
    seconds = models.PositiveSmallIntegerField(default=35)  # of a hang
    times = models.PositiveSmallIntegerField(null=True)  # null: until it is called off

    objects: ClassVar[models.Manager["Mishap"]] = models.Manager()

    def __str__(self) -> str:
        return str(Kind(self.kind).label)

    def hang(self, request: HttpRequest) -> None:
        """Call it outside a transaction."""
        request.body  # noqa: B018 (read now: the caller may be gone afterwards)
        connection.close()
        time.sleep(self.seconds)


def take(provider: Provider, *kinds: Kind) -> Mishap | None:
    """The mishap that strikes this call, if one of these kinds was asked for. Counts the call."""
    asked = Mishap.objects.filter(provider=provider, kind__in=kinds)
    if not asked.exists():  # most calls need no write lock
        return None
    with transaction.atomic():
        mishap = asked.select_for_update().first()
        if mishap and mishap.times == 1:
            asked.delete()
        elif mishap and mishap.times:
            asked.update(times=mishap.times - 1)
    return mishap


def call_off(provider: str) -> None:
    Mishap.objects.filter(provider=provider).delete()
