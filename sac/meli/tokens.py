"""Keeps an account's access token fresh. A refresh token works once, so one worker renews it."""

import time
import uuid

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core import audit, outbox
from core.db import release_connection
from core.errors import ProviderFailure, TemporaryFailure
from core.work import leases
from sac.meli import oauth
from sac.models import Account, Application

PATIENCE_SECONDS = 10
LOOK_AGAIN_SECONDS = 0.1


def access_token(account_id: int, *, rejected: str = "") -> str:
    """A token to call with, other than the `rejected` one. Every failure is temporary."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (token := _usable(Account.objects.get(pk=account_id), rejected)):
        if token := _renew_unless_busy(account_id, rejected):
            break
        if time.monotonic() > deadline:
            raise TemporaryFailure("renewing", _("The store's access is being renewed."))
        release_connection()
        time.sleep(LOOK_AGAIN_SECONDS)
    return token


def _usable(account: Account, rejected: str) -> str:
    if account.needs_reconnect:
        raise _disconnected()
    fresh = account.access_expires_at and account.access_expires_at > timezone.now()
    return account.access_token if fresh and account.access_token != rejected else ""


def _renew_unless_busy(account_id: int, rejected: str) -> str:
    row, lease, now = Account.objects.filter(pk=account_id), uuid.uuid4(), timezone.now()
    if not row.filter(leases.is_free(now)).update(
        lease_token=lease, lease_until=now + leases.LEASE
    ):
        return ""
    try:
        with leases.holding(Account, account_id, lease):
            account = row.get()  # the lease's last holder may have just renewed
            return _usable(account, rejected) or _renew(account)
    finally:
        row.filter(lease_token=lease).update(**leases.RELEASED)


def _renew(account: Account) -> str:
    """Returns "" if the store was reconnected meanwhile."""
    if not account.refresh_token:
        raise _disconnected()
    try:
        grant = oauth.refresh(Application.current(), account.refresh_token)
    except ProviderFailure as failure:
        if failure.code != "invalid_grant":
            # Whatever became of the renewal, the call that needed it was never made.
            raise TemporaryFailure(failure.code, failure.detail) from None
        if not _record_death(account):
            return ""
        raise _disconnected() from None
    stored = _update_unless_reconnected(
        account,
        access_token=grant.access_token,
        refresh_token=grant.refresh_token or account.refresh_token,
        access_expires_at=grant.expires_at,
        needs_reconnect=False,
    )
    return grant.access_token if stored else ""


@transaction.atomic
def _record_death(account: Account) -> bool:
    """False if the store was reconnected meanwhile. Only the first worker to learn of it tells."""
    was_known = Account.objects.select_for_update().get(pk=account.pk).needs_reconnect
    if not _update_unless_reconnected(account, needs_reconnect=True):
        return False
    if not was_known:
        audit.record("SAC_ACCOUNT_DISCONNECTED", actor=None, external_id=account.seller_id)
        now = timezone.now().isoformat()
        outbox.emit("sac.account_disconnected", account_id=account.pk, at=now)
    return True


@transaction.atomic
def _update_unless_reconnected(account: Account, **changes: object) -> bool:
    """It does not ask for the lease: even a worker that lost it holds the only valid pair."""
    row = Account.objects.filter(pk=account.pk)
    unchanged = row.select_for_update().get().refresh_token == account.refresh_token
    return unchanged and bool(row.update(**changes))


def _disconnected() -> TemporaryFailure:
    detail = _("The store must be reconnected to Mercado Livre, in the admin.")
    return TemporaryFailure("needs_reconnect", detail, wait=60)
