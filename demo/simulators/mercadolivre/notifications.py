"""What Mercado Livre posts to the application: a hint that a resource changed."""

import json
import uuid
from functools import partial

from django.db import transaction
from django.utils import timezone

from demo.simulators import courier
from demo.simulators.mercadolivre import store


def about_question(question_id: int) -> None:
    _post("questions", f"/questions/{question_id}")


def about_message(message_id: str) -> None:
    _post("messages", message_id, "created")


def about_claim(claim_id: int, action: str = "claims_actions") -> None:
    _post("post_purchase", f"/post-purchase/v1/claims/{claim_id}", action)


def _post(topic: str, resource: str, action: str = "") -> None:
    event, now = str(uuid.uuid4()), timezone.now().isoformat()
    body = {
        **({"id": event, "actions": [action]} if action else {"_id": event}),
        "topic": topic,
        "resource": resource,
        "user_id": store.SELLER_ID,
        "application_id": int(store.CLIENT_ID),
        "attempts": 1,
        "sent": now,
        "received": now,
    }
    content, headers = json.dumps(body).encode(), {"Content-Type": "application/json"}
    transaction.on_commit(partial(courier.post, store.WEBHOOK_PATH, content, headers))
