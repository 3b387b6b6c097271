"""Connecting a seller's store: from the authorisation link to an account with tokens."""

import secrets
from contextlib import suppress
from typing import TypedDict

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core import audit
from core.encryption import same_secret
from core.errors import Invalid, ProviderFailure
from core.models import User
from core.payloads import text_at
from sac import outages
from sac.meli import api, oauth
from sac.models import Account, Application

ATTEMPT_SECONDS = 30 * 60


class Attempt(TypedDict):
    """Kept in the admin's session while the seller is at Mercado Livre."""

    state: str
    verifier: str
    began: float
    seller_id: str  # the store being reconnected, if any


def begin(seller_id: str = "") -> tuple[Attempt, str]:
    """The attempt, and the address where the seller authorises it."""
    application = Application.current()
    if not (application.client_id and application.client_secret):
        raise Invalid("no_application", _("Fill in the Mercado Livre application first."))
    state, verifier = secrets.token_urlsafe(32), secrets.token_urlsafe(64)
    began = timezone.now().timestamp()
    attempt = Attempt(state=state, verifier=verifier, began=began, seller_id=seller_id)
    return attempt, oauth.authorization_url(application, state=state, verifier=verifier)


def finish(attempt: Attempt | None, *, state: str, code: str, error: str, user: User) -> Account:
    if (
        attempt is None
        or not same_secret(state, attempt["state"])
        or timezone.now().timestamp() - attempt["began"] > ATTEMPT_SECONDS
    ):
        detail = _("This authorisation has expired or began in another browser. Start again.")
        raise Invalid("bad_state", detail)
    if error or not code:
        raise oauth.GrantFailure(error)
    grant = oauth.exchange(Application.current(), code=code, verifier=attempt["verifier"])
    if not grant.seller_id:
        raise oauth.GrantFailure("no_seller")
    if not grant.refresh_token:
        raise oauth.GrantFailure("no_refresh_token")
    account = _store(grant, user)
    with suppress(ProviderFailure):  # the store works without its name
        account.nickname = text_at(api.get(account, "/users/me"), "nickname")[:200]
        account.save(update_fields=["nickname"])
    return account


@transaction.atomic
def _store(grant: oauth.Grant, user: User) -> Account:
    """A known store keeps its settings and its `connected_at`."""
    account, created = Account.objects.update_or_create(
        seller_id=grant.seller_id,
        defaults={
            "access_token": grant.access_token,
            "refresh_token": grant.refresh_token,
            "access_expires_at": grant.expires_at,
            "needs_reconnect": False,
            "active": True,
            "polled_at": None,
        },
    )
    outages.resume_work(account)
    audit.record("SAC_ACCOUNT_CONNECTED", actor=user, external_id=grant.seller_id, new=created)
    return account
