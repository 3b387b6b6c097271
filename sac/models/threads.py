from django.db import models
from django.utils.translation import gettext_lazy as _

from core.models import Leased
from sac.models.accounts import Account


class Thread(Leased):
    """The post-sale messages of one pack or order: the yellow branch."""

    account = models.ForeignKey(Account, models.PROTECT)
    pack_id = models.CharField(_("sale"), max_length=32)
    buyer_id = models.CharField(_("buyer"), max_length=32, blank=True, db_index=True)
    drafted_message_id = models.CharField(max_length=64, blank=True)  # the newest one dealt with
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "pack_id"], name="thread_once")]

    def __str__(self) -> str:
        return self.pack_id
