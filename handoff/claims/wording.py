"""Mercado Livre's names for things, as people read them."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from sac.claims import catalog

Words = dict[str, StrOrPromise]

CONSEQUENCES: Words = {
    catalog.MESSAGE_BUYER: _("The buyer reads it in the claim. It cannot be edited or deleted."),
    catalog.MESSAGE_MEDIATOR: _(
        "Mercado Livre's mediator reads it in the claim. It cannot be edited or deleted."
    ),
    catalog.REFUND: _(
        "The buyer gets all the money back and the claim closes. The product is not returned. "
        "This cannot be undone."
    ),
    catalog.PARTIAL_REFUND: _(
        "The buyer may decline. If they accept, they get this amount back and keep the product."
    ),
    **dict.fromkeys(
        catalog.RETURNS,
        _(
            "Mercado Livre issues a return label, and the return ends in a refund to the buyer. "
            "This cannot be undone."
        ),
    ),
    catalog.DISPUTE: _(
        "Mercado Livre steps in and decides. You can no longer write to the buyer. "
        "This cannot be undone."
    ),
}
VOCABULARIES: dict[str, Words] = {
    "action": {
        catalog.MESSAGE_BUYER: _("Write to the buyer"),
        catalog.MESSAGE_MEDIATOR: _("Write to the mediator"),
        catalog.REFUND: _("Refund in full"),
        catalog.PARTIAL_REFUND: _("Offer a partial refund"),
        catalog.RETURN: _("Accept the return"),
        catalog.DISPUTE: _("Ask for mediation"),
        catalog.RETURN_LABEL: _("Issue a return label"),
        "send_potential_shipping": _("Promise a shipping date"),
        "add_shipping_evidence": _("Prove the shipment"),
        "send_tracking_number": _("Send the tracking number"),
        "send_attachments": _("Send files"),
        "return_review": _("Review the returned product"),
    },
    "author": {"buyer": _("Buyer"), "seller": _("Store"), "mediator": _("Mediator")},
    "waiting": {"buyer": _("Waiting for the buyer"), "mediator": _("Waiting for the mediator")},
    "expectation": {
        "product": _("Receive the product"),
        "refund": _("Full refund"),
        "change_product": _("Exchange the product"),
        "return_product": _("Return the product"),
        "partial_refund": _("Partial refund"),
    },
    "answer": {
        "pending": _("Awaiting an answer"),
        "accepted": _("Proposal accepted"),
        "rejected": _("Proposal declined"),
    },
    "reputation": {
        "affected": _("Affects your reputation"),
        "not_affected": _("Does not affect your reputation"),
        "not_applies": _("Does not affect your reputation"),
    },
    "resolution": {
        "payment_refunded": _("The payment was refunded."),
        "partial_refunded": _("The buyer accepted a partial refund and keeps the product."),
        "item_returned": _("The product was returned."),
        "respondent_timeout": _("The deadline to answer passed."),
    },
    "shipment": {
        "pending": _("Not shipped yet"),
        "handling": _("Not shipped yet"),
        "ready_to_ship": _("Not shipped yet"),
        "shipped": _("On its way"),
        "delivered": _("Delivered"),
        "not_delivered": _("Not delivered"),
        "cancelled": _("Cancelled"),
    },
}
