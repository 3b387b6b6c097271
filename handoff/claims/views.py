from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Exists, F, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from core.errors import Conflict, Refusal
from core.models import Role, User
from core.payloads import text_at
from handoff.claims.forms import DecisionForm
from handoff.claims.wording import CONSEQUENCES
from handoff.inbox.access import operator_view, supervisor_view
from sac.claims import actions, catalog
from sac.models import Claim, ClaimAction

PAGE_SIZE = 50
SALES = "https://www.mercadolivre.com.br/vendas"


@require_safe
@operator_view
def claim_list(request: HttpRequest, user: User) -> HttpResponse:
    resolved = request.GET.get("view") == Claim.Status.RESOLVED
    doubts = ClaimAction.objects.filter(claim=OuterRef("pk"), status=ClaimAction.Status.UNKNOWN)
    claims = Claim.objects.select_related("account").annotate(in_doubt=Exists(doubts))
    if resolved:
        claims = claims.filter(status=Claim.Status.RESOLVED).order_by("-updated_at", "-pk")
    else:
        by_deadline = F("due_at").asc(nulls_last=True)
        claims = claims.filter(status=Claim.Status.PENDING).order_by(by_deadline, "pk")
    context = {
        "section": "claims",
        "now": timezone.now(),
        "resolved": resolved,
        "counts": dict(Claim.objects.values_list("status").annotate(Count("pk"))),
        "page": Paginator(claims, PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "claims/list.html", context)


@require_safe
@operator_view
def claim_page(request: HttpRequest, user: User, claim_id: int) -> HttpResponse:
    claim = get_object_or_404(Claim.objects.select_related("account"), pk=claim_id)
    history = list(claim.actions.select_related("user").order_by("-pk"))
    context = {
        "guided": not settings.MODEL,
        "history": history,
        "in_flight": any(action.status in actions.IN_FLIGHT for action in history),
        "may_act": user.has_role(Role.SUPERVISOR),
        "supported": catalog.ENDPOINTS,
    }
    return render(request, "claims/claim.html", _about(claim) | context)


@require_http_methods(["GET", "POST"])
@supervisor_view
def confirm(request: HttpRequest, user: User, claim_id: int, action: str) -> HttpResponse:
    claim = get_object_or_404(Claim.objects.select_related("account"), pk=claim_id)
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
