from django.urls import include, path, re_path

from demo.simulators.mercadolivre import (
    claim_actions,
    claims,
    listings,
    oauth,
    questions,
    sales,
    threads,
)
from demo.simulators.mercadolivre.endpoints import error
from demo.simulators.mercadolivre.store import SELLER_ID

REFUND = {"action": "refund", "refunded_percentage": 100}
RETURN = {"action": "allow_return", "return_allowed": True, "offered_percentage": 0}
DISPUTE = {"action": "open_dispute", "in_dispute": True, "offered_percentage": 0}

of_claims = [
    path("search", claims.search),
    path("reasons/<code>", claims.reason),
    path("<int:pk>", claims.claim),
    path("<int:pk>/detail", claims.detail),
    path("<int:pk>/affects-reputation", claims.reputation),
    path("<int:pk>/messages", claims.messages),
    path("<int:pk>/expected-resolutions", claims.expected_resolutions),
    path("<int:pk>/partial-refund/available-offers", claims.offers),
    path("<int:pk>/actions/send-message", claim_actions.send_message),
    path("<int:pk>/actions/open-dispute", claim_actions.decide, DISPUTE),
    path("<int:pk>/expected-resolutions/refund", claim_actions.decide, REFUND),
    path("<int:pk>/expected-resolutions/allow-return", claim_actions.decide, RETURN),
    path("<int:pk>/expected-resolutions/partial-refund", claim_actions.partial_refund),
]
urlpatterns = [
    path("authorization", oauth.authorization),
    path("oauth/token", oauth.token),
    path("users/me", listings.me),
    path("items/<item_id>", listings.item),
    path("items/<item_id>/description", listings.description),
    path("items/<item_id>/sale_price", listings.sale_price),
    path("questions/search", questions.search),
    path("questions/<int:pk>", questions.question),
    path("answers", questions.answer),
    path("packs/<int:pk>", sales.pack),
    path("orders/<int:pk>", sales.order),
    path("shipments/<int:pk>", sales.shipment),
    path("messages/unread", threads.unread),
    path(f"messages/packs/<int:pk>/sellers/{SELLER_ID}", threads.thread),
    path("messages/<pk>", threads.message),
    path("post-purchase/v1/claims/", include(of_claims)),
    re_path("", lambda request: error(404, "not_found", "Resource not found")),
]
