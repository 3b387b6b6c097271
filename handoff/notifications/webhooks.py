"""Outgoing webhooks, signed as Standard Webhooks describes."""

import base64
import hmac
import json
from collections.abc import Sequence
from dataclasses import asdict
from http import HTTPStatus

from django.utils import timezone
from django.utils.translation import gettext as _

from core import http, outbox
from core.errors import PermanentFailure, TemporaryFailure
from handoff.models import WebhookEndpoint, signing_key
from handoff.notifications.events import Event
from handoff.notifications.notices import describe

JOB = "notification.webhook"


def queue(events: Sequence[Event]) -> None:
    """One job for each event and endpoint, so that one endpoint's trouble is its own."""
    for endpoint_id in WebhookEndpoint.objects.filter(active=True).values_list("pk", flat=True):
        for event in events:
            outbox.enqueue(
                JOB,
                provider=f"webhook:{endpoint_id}",
                key=f"{JOB}:{event.id}:{endpoint_id}",
                endpoint_id=endpoint_id,
                event=asdict(event),
            )


def deliver(endpoint_id: int, event: Event) -> None:
    endpoint = WebhookEndpoint.objects.filter(pk=endpoint_id, active=True).first()
    if not endpoint or not (notice := describe(event)):
        return
    text = f"{notice.headline}: {notice.link}"
    payload = {"id": event.id, "type": event.type, "text": text, "data": notice.data}
    body = json.dumps(payload, ensure_ascii=False).encode()
    headers = {"Content-Type": "application/json", **_signed(endpoint.secret, event.id, body)}
    response = http.request("POST", endpoint.url, headers=headers, content=body)
    if response.is_success:
        return
    detail = _("%(host)s answered %(status)s.") % {"host": endpoint, "status": response.status_code}
    failure = PermanentFailure if response.status_code == HTTPStatus.GONE else TemporaryFailure
    raise failure(f"http_{response.status_code}", detail)


def _signed(secret: str, event_id: str, body: bytes) -> dict[str, str]:
    timestamp = str(int(timezone.now().timestamp()))
    digest = hmac.digest(signing_key(secret), f"{event_id}.{timestamp}.".encode() + body, "sha256")
    return {
        "webhook-id": event_id,
        "webhook-timestamp": timestamp,
        "webhook-signature": f"v1,{base64.b64encode(digest).decode()}",
    }
