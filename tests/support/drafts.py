"""Drafts that are already waiting, with what Mercado Livre showed when they were written."""

from datetime import timedelta
from itertools import count

from django.utils import timezone

from sac.models import Account, Draft, Question

_ids = count(7001)
LISTING = {
    "id": "MLB100",
    "title": "Cafeteira Exemplo Inox 1,2 L",
    "status": "active",
    "price": "199.90",
    "regular_price": "249.90",
    "stock": "12",
    "condition": "new",
    "warranty": "Garantia de fábrica: 12 meses",
    "shipping": "Frete grátis",
    "permalink": "https://example.com/MLB100",
    "description": "Jarra de inox e filtro permanente.",
    "attributes": {"Marca": "Exemplo", "Potência": "800 W"},
    "variations": [{"name": "Voltagem: 220 V", "price": "199.90", "stock": "7"}],
}
SALE = {
    "order_ids": ["2000001"],
    "buyer_id": "55",
    "status": "paid",
    "created_at": "2026-03-02T12:00:00+00:00",
    "total": "199.90",
    "items": [
        {"title": LISTING["title"], "variation": "220 V", "quantity": "1", "unit_price": "199.90"}
    ],
    "shipment": {
        "status": "shipped",
        "substatus": "",
        "tracking_number": "AB123456789BR",
        "estimated_delivery": "2026-03-09T12:00:00+00:00",
    },
}


def seller():
    return Account.objects.get_or_create(seller_id="900", nickname="LOJA EXEMPLO")[0]


def connect_seller():
    """Only for tests that run no worker: with a token, jobs would call Mercado Livre itself."""
    Account.objects.filter(pk=seller().pk).update(refresh_token="TG-exemplo")


def question(text="Tem em 220 V?", **fields):
    about = {"item_id": LISTING["id"], "item_title": LISTING["title"]} | fields
    return Question.objects.create(account=seller(), external_id=next(_ids), text=text, **about)


def question_draft(asked="Tem em 220 V?", suggestion="Temos, sim.", minutes=5, **fields):
    defaults = {
        "kind": Draft.Kind.QUESTION,
        "reason": Draft.Reason.LOW_CONFIDENCE,
        "title": LISTING["title"],
        "text": suggestion,
        "context": {"listing": LISTING, "earlier_questions": []},
    }
    return Draft.objects.create(
        account=seller(),
        external_id=question(asked, status="held").external_id,
        buyer_text=asked,
        suggestion=suggestion,
        asked_at=timezone.now() - timedelta(minutes=minutes),
        **defaults | fields,
    )


def post_sale_draft(asked="Quando chega?", suggestion="Já está a caminho.", blocked="", **fields):
    message = {"id": "m1", "author": "buyer", "text": asked, "at": SALE["created_at"]}
    messages = [message | {"attachments": [], "moderation": ""}]
    return question_draft(
        asked,
        suggestion,
        kind=Draft.Kind.POST_SALE,
        reason=Draft.Reason.POST_SALE,
        context={"sale": SALE, "messages": messages, "blocked": blocked},
        **fields,
    )
