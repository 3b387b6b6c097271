"""The authorization page, with PKCE, and tokens whose refresh works once."""

import hashlib
import secrets
from datetime import timedelta
from urllib.parse import urlencode, urlsplit

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from demo.simulators.mercadolivre import store
from demo.simulators.mercadolivre.endpoints import error, revoke_if_asked
from demo.simulators.mercadolivre.models import Credential

Kind = Credential.Kind
LIFETIMES = {
    Kind.CODE: timedelta(minutes=10),
    Kind.ACCESS: timedelta(hours=6),
    Kind.REFRESH: timedelta(days=180),
}


def grant_first_token() -> None:
    """As if the seller had authorized the application before the demo began."""
    if not Credential.objects.exists():
        _issue(Kind.REFRESH, store.FIRST_REFRESH_TOKEN)


@require_http_methods(["GET", "POST"])
def authorization(request: HttpRequest) -> HttpResponse:
    query = request.GET
    back, challenge = query.get("redirect_uri", ""), query.get("code_challenge", "")
    if query.get("client_id") != store.CLIENT_ID or query.get("response_type") != "code":
        return error(400, "invalid_client", "Unknown client_id or response_type")
    if not back.startswith(f"http://127.0.0.1:{request.get_port()}/") or urlsplit(back).query:
        return error(400, "invalid_request", "redirect_uri is not the registered one")
    if not challenge or query.get("code_challenge_method") != "S256":
        return error(400, "invalid_request", "An S256 code_challenge is required")
    if request.method == "GET":
        return render(request, "demo/market/authorization.html", {"seller": store.NICKNAME})
    outcome = {"error": "access_denied"}
    if "allow" in request.POST:
        outcome = {"code": _issue(Kind.CODE, challenge=challenge, redirect_uri=back)}
    return redirect(f"{back}?{urlencode(outcome | {'state': query.get('state', '')})}")


@csrf_exempt
@require_POST
@transaction.atomic
def token(request: HttpRequest) -> JsonResponse:
    revoke_if_asked()
    form = request.POST.dict()
    if (form.get("client_id"), form.get("client_secret")) != (store.CLIENT_ID, store.CLIENT_SECRET):
        return error(400, "invalid_client", "Invalid client_id or client_secret")
    if form.get("grant_type") == "refresh_token":
        grant = Credential.objects.filter(kind=Kind.REFRESH, pk=form.get("refresh_token", ""))
    elif form.get("grant_type") == "authorization_code":
        digest = hashlib.sha256(str(form.get("code_verifier", "")).encode()).digest()
        grant = Credential.objects.filter(
            kind=Kind.CODE,
            pk=form.get("code", ""),
            challenge=urlsafe_base64_encode(digest),
            redirect_uri=form.get("redirect_uri", ""),
        )
    else:
        return error(400, "unsupported_grant_type", "Unsupported grant_type")
    if not grant.filter(expires_at__gt=timezone.now()).delete()[0]:
        return error(400, "invalid_grant", "Error validating grant. It expired or was used.")
    Credential.objects.filter(kind=Kind.REFRESH).delete()  # only the newest works
    return JsonResponse(
        {
            "access_token": _issue(Kind.ACCESS),
            "token_type": "bearer",
            "expires_in": int(LIFETIMES[Kind.ACCESS].total_seconds()),
            "scope": "offline_access read write",
            "user_id": store.SELLER_ID,
            "refresh_token": _issue(Kind.REFRESH),
        }
    )


def _issue(kind: Credential.Kind, value: str = "", **bound_to: str) -> str:
    value = value or f"{'APP_USR' if kind == Kind.ACCESS else 'TG'}-{secrets.token_hex(16)}"
    expires_at = timezone.now() + LIFETIMES[kind]
    Credential.objects.create(value=value, kind=kind, expires_at=expires_at, **bound_to)
    return value
