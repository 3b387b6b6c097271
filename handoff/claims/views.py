from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from core.errors import Conflict, Refusal
from core.models import Role, User
from core.payloads import text_at
from handoff import access
from handoff.claims.forms import DecisionForm
from handoff.claims.wording import CONSEQUENCES
from handoff.guards import operator_view, supervisor_view
from handoff.templatetags.claims import active_stores
from sac.claims import actions, advice, catalog, outcomes
from sac.models import Claim, ClaimAction

PAGE_SIZE = 50
SALES = "https://www.mercadolivre.com.br/vendas"


@require_safe
@operator_view
def claim_list(request: HttpRequest, user: User) -> HttpResponse:
    resolved = request.GET.get("view") == Claim.Status.RESOLVED
    claims = access.claims(user).select_related("account").prefetch_related("actions")
    if resolved:
        claims = claims.filter(status=Claim.Status.RESOLVED).order_by("-updated_at", "-pk")
    else:
        by_deadline = F("due_at").asc(nulls_last=True)
        claims = claims.filter(status=Claim.Status.PENDING).order_by(by_deadline, "pk")
    context = {
        "section": "claims",
        "now": timezone.now(),
        "resolved": resolved,
        "counts": dict(access.claims(user).values_list("status").annotate(Count("pk"))),
        "page": Paginator(claims, PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "claims/list.html", context)


@require_safe
@operator_view
def claim_page(request: HttpRequest, user: User, claim_id: int) -> HttpResponse:
    claim = get_object_or_404(access.claims(user).select_related("account"), pk=claim_id)
    history = list(claim.actions.select_related("user").order_by("-pk"))
    context = {
        "guided": not settings.MODEL,
        "can_advise": advice.can_advise(claim),
        "advice_job": advice.job_for(claim),
        "resolution": _resolution(claim),
        "history": history,
        "in_flight": any(action.status in actions.IN_FLIGHT for action in history),
        "may_act": user.has_role(Role.SUPERVISOR),
        "supported": catalog.ENDPOINTS,
    }
    return render(request, "claims/claim.html", _about(claim) | context)


@require_http_methods(["GET", "POST"])
@supervisor_view
def confirm(request: HttpRequest, user: User, claim_id: int, action: str) -> HttpResponse:
    claim = get_object_or_404(access.claims(user).select_related("account"), pk=claim_id)
    if action not in catalog.ENDPOINTS:
        raise Http404
    posted = request.method == "POST"
    if not posted and action not in claim.available_actions:
        messages.error(request, _("Mercado Livre does not offer this action now."))
        return redirect(claim)
    form = DecisionForm(request.POST if posted else None, claim=claim, action=action)
    status = 400 if posted else 200
    if form.is_valid():
        try:
            actions.act(claim.pk, user=user, action=action, **form.decision())
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
            status = refusal.status
        else:
            messages.success(request, _("Your decision is on its way to Mercado Livre."))
            return redirect(claim)
    context = {
        "form": form,
        "action": action,
        "consequence": CONSEQUENCES[action],
        "may_double": any(
            map(outcomes.may_still_land, claim.actions.filter(action__in=catalog.rivals_of(action)))
        ),
        "is_message": bool(catalog.ENDPOINTS[action].receiver),
        "refunds_all": action in (catalog.REFUND, *catalog.RETURNS),
    }
    return render(request, "claims/confirm.html", _about(claim) | context, status=status)


@require_POST
@supervisor_view
def settle(request: HttpRequest, user: User, action_id: int) -> HttpResponse:
    action = get_object_or_404(ClaimAction, pk=action_id)
    if (answer := request.POST.get("happened")) in ("yes", "no"):
        try:
            actions.settle(action.pk, user=user, happened=answer == "yes")
        except Conflict as conflict:
            messages.error(request, conflict.detail)
    return redirect(action.claim)


@require_POST
@operator_view
def ask_advice(request: HttpRequest, user: User, claim_id: int) -> HttpResponse:
    claim = get_object_or_404(access.claims(user), pk=claim_id)
    try:
        advice.ask(claim.pk)
    except Conflict as conflict:
        messages.error(request, conflict.detail)
    return redirect(claim)


@require_safe
@operator_view
def stores(request: HttpRequest, user: User) -> HttpResponse:
    """The poll of the banner that every page has."""
    return render(request, "claims/stores.html", {"stores": active_stores()})


def _resolution(claim: Claim) -> str:
    """Mercado Livre may say only that a payment was refunded, when a part of it was."""
    if claim.context and catalog.refunded_in_part(claim.context):
        return "partial_refunded"
    return text_at(claim.context, "standing", "resolution")


def _about(claim: Claim) -> dict[str, Any]:
    order_id = text_at(claim.context, "standing", "order_id")
    page = "mediacao" if text_at(claim.context, "standing", "stage") == "dispute" else "reclamacao"
    link = f"{SALES}/novo/mensagens/{order_id}/{page}/{claim.external_id}" if order_id else SALES
    return {
        "section": "claims",
        "now": timezone.now(),
        "claim": claim,
        "facts": claim.context,
        "link": link,
    }
