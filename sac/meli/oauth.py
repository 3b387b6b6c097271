"""The OAuth calls: a code or a refresh token goes in, a new pair of tokens comes out."""

import base64
import hashlib
from dataclasses import dataclass
from datetime import datetime, timedelta
from urllib.parse import urlencode

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core import http
from core.encryption import Secret
from core.errors import ProviderFailure
from core.payloads import text_at
from sac.meli.values import numeric_id
from sac.models import Application

TIMEOUT = 30  # giving up on a renewal that goes through would lose the only valid token
SHORTEST_DOCUMENTED_LIFE = 10800
LONGEST_LIFE = 86400

EXPLANATIONS = {
    "access_denied": _("The seller did not authorise the application."),
    "invalid_grant": _(
        "The authorisation has expired, was revoked or was already used. Connect the store again."
    ),
    "invalid_client": _("Mercado Livre does not accept the application's client id and secret."),
    "invalid_request": _(
        "Mercado Livre found the request invalid. Check that the application has this redirect "
        "URI and that PKCE is on."
    ),
    "unsupported_grant_type": _(
        "The application must allow the authorization code and refresh token flows."
    ),
    "unauthorized_client": _("The application lacks permission for this seller's account."),
    "unauthorized_application": _("Mercado Livre has blocked the application."),
    "forbidden": _("Mercado Livre denied access. Check the application's permissions."),
    "local_rate_limited": _("Mercado Livre is receiving too many requests. Try again shortly."),
    "invalid_operator_user_id": _(
        "A collaborator was signed in to Mercado Livre. Only the store's main account can connect."
    ),
    "no_refresh_token": _(
        "Mercado Livre gave no lasting access. Turn on offline access for the application."
    ),
}


class GrantFailure(ProviderFailure):
    def __init__(self, code: str) -> None:
        """Only a known code is kept: an unknown answer could quote a secret."""
        if code in EXPLANATIONS:
            super().__init__(code, EXPLANATIONS[code])
        else:
            super().__init__("no_grant", _("Mercado Livre did not grant access. Try again."))


@dataclass(frozen=True)
class Grant:
    seller_id: str
    access_token: Secret
    refresh_token: Secret
    expires_at: datetime


def authorization_url(application: Application, *, state: str, verifier: str) -> str:
    challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest())
    query = {
        "response_type": "code",
        "client_id": application.client_id,
        "redirect_uri": application.redirect_uri,
        "state": state,
        "code_challenge": challenge.rstrip(b"=").decode(),
        "code_challenge_method": "S256",
    }
    return f"{application.auth_base}/authorization?{urlencode(query)}"


def exchange(application: Application, *, code: str, verifier: str) -> Grant:
    return _grant(
        application,
        grant_type="authorization_code",
        code=code,
        redirect_uri=application.redirect_uri,
        code_verifier=verifier,
    )


def refresh(application: Application, refresh_token: str) -> Grant:
    return _grant(application, grant_type="refresh_token", refresh_token=refresh_token)


def _grant(application: Application, **form: str) -> Grant:
    form.update(client_id=application.client_id, client_secret=application.client_secret)
    asked_at = timezone.now()
    url = f"{application.api_base}/oauth/token"
    body = http.json_body(http.request("POST", url, data=form, timeout=TIMEOUT))
    if not text_at(body, "access_token"):
        raise GrantFailure(text_at(body, "error"))
    life = int(numeric_id(text_at(body, "expires_in")) or SHORTEST_DOCUMENTED_LIFE)
    return Grant(
        seller_id=numeric_id(text_at(body, "user_id")),
        access_token=Secret(text_at(body, "access_token")),
        refresh_token=Secret(text_at(body, "refresh_token")),
        # A little early, so that a token does not expire on its way.
        expires_at=asked_at + timedelta(seconds=min(life, LONGEST_LIFE) * 0.98),
    )
