"""The buyer's pages."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from demo import shop
from demo.simulators.mercadolivre import buyer, listings, store, threads
from demo.simulators.mercadolivre.models import MAX_QUESTION, Complaint, Inquiry, Purchase
from demo.views import stage
from handoff.guards import in_words
from sac.models import Claim, Draft


class TextForm(forms.Form):
    text = forms.CharField(max_length=MAX_QUESTION)


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    context = {"listings": store.LISTINGS.values(), "purchases": Purchase.objects.all()}
    return _page(request, "home", context)


@require_safe
@never_cache
def listing_page(request: HttpRequest, item_id: str) -> HttpResponse:
    listing = listings.find(item_id)
    inquiries = Inquiry.objects.filter(item_id=item_id).reverse()
    known, unknown = shop.questions_about(listing)
    context = {"listing": listing, "inquiries": inquiries, "known": known, "unknown": unknown}
    return _page(request, "listing", context | {"draft": _draft([i.pk for i in inquiries])})


@require_safe
@never_cache
def purchase_page(request: HttpRequest, pk: int) -> HttpResponse:
    purchase = get_object_or_404(Purchase, pk=pk)
    claim = purchase.claim
    context = {
        "purchase": purchase,
        "listing": purchase.listing,
        "notes": purchase.notes.filter(to_mediator=False),
        "claim": claim,
        "reasons": Complaint.Reason.choices,
        "lines": shop.IN_A_CLAIM if claim and claim.is_open else shop.AFTER_BUYING,
        "draft": _draft([pk]),
        "review": claim and Claim.objects.filter(external_id=str(claim.pk)).first(),
    }
    return _page(request, "purchase", context)


@require_POST
def ask(request: HttpRequest, item_id: str) -> HttpResponse:
    listing, form = listings.find(item_id), TextForm(request.POST)
    if not form.is_valid():
        return _refusal(str(form.errors["text"][0]))
    buyer.ask(listing, form.cleaned_data["text"])
    return HttpResponse(status=204)


@require_POST
def buy(request: HttpRequest, item_id: str) -> HttpResponse:
    return redirect("demo:purchase", buyer.buy(listings.find(item_id)).pk)


@require_POST
def write(request: HttpRequest, pk: int) -> HttpResponse:
    purchase, form = get_object_or_404(Purchase, pk=pk), TextForm(request.POST)
    if not form.is_valid():
        return _refusal(str(form.errors["text"][0]))
    if threads.blocked_by(purchase):
        return _refusal(_("A refund or a mediation has closed this conversation."))
    buyer.write(purchase, form.cleaned_data["text"])
    return HttpResponse(status=204)


@require_POST
def complain(request: HttpRequest, pk: int) -> HttpResponse:
    reason = request.POST.get("reason", "")
    if reason not in Complaint.Reason.values:
        return _refusal(_("Choose what went wrong."))
    buyer.complain(get_object_or_404(Purchase, pk=pk), Complaint.Reason(reason))
    return redirect("demo:purchase", pk)


@require_POST
def answer_offer(request: HttpRequest, pk: int) -> HttpResponse:
    buyer.answer_offer(get_object_or_404(Complaint, purchase=pk), accept="accept" in request.POST)
    return HttpResponse(status=204)


def _page(request: HttpRequest, name: str, context: dict[str, Any]) -> HttpResponse:
    return stage(request, f"demo/market/{name}.html", context | {"max_text": MAX_QUESTION})


def _draft(ids: list[int]) -> Draft | None:
    pending = Draft.objects.filter(status=Draft.Status.PENDING, external_id__in=map(str, ids))
    return pending.order_by("asked_at").last()


def _refusal(text: str) -> HttpResponse:
    return in_words(text, 400)
