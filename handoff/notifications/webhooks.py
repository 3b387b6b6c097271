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
from handoff.notifications.anonymity import without_personal_data
from handoff.notifications.events import Event
from handoff.notifications.notices import describe

JOB = "notification.webhook"


def queue(events: Sequence[Event]) -> None:
    """One job for each event and endpoint, so that one endpoint's trouble is its own."""
    for endpoint in WebhookEndpoint.objects.filter(active=True).only("types"):
        for event in (each for each in events if each.type in endpoint.wanted_types):
            outbox.enqueue(
                JOB,
                provider=f"webhook:{endpoint.pk}",
                key=f"{JOB}:{event.id}:{endpoint.pk}",
                endpoint_id=endpoint.pk,
                event=asdict(event),
            )


def deliver(endpoint_id: int, event: Event) -> None:
    endpoint = WebhookEndpoint.objects.filter(pk=endpoint_id, active=True).first()
    if not endpoint or not (notice := describe(event)):
        return
    if endpoint.department_id not in (None, notice.department_id):
        return
    if not endpoint.personal_data:
        notice = without_personal_data(notice)
    text = f"{notice.headline}: {notice.link}"
    payload = {"id": event.id, "type": event.type, "text": text, "data": notice.data}
    body = json.dumps(payload, ensure_ascii=False).encode()
    headers = {"Content-Type": "application/json", **_signed(endpoint.secret, event.id, body)}
    response = http.request("POST", endpoint.url, headers=headers, content=body)
    if response.is_success:
        return
    detail = _("%(host)s answered %(status)s.") % {"host": endpoint, "status": response.status_code}
    code = f"http_{response.status_code}"
    if response.status_code == HTTPStatus.GONE:  # the standard's way to unsubscribe
        WebhookEndpoint.objects.filter(pk=endpoint_id, url=endpoint.url).update(active=False)
        raise PermanentFailure(code, f"{detail} {_('The webhook was turned off.')}")
    raise http.with_retry_after(TemporaryFailure(code, detail), response)


def _signed(secret: str, event_id: str, body: bytes) -> dict[str, str]:
    timestamp = str(int(timezone.now().timestamp()))
    digest = hmac.digest(signing_key(secret), f"{event_id}.{timestamp}.".encode() + body, "sha256")
    return {
        "webhook-id": event_id,
        "webhook-timestamp": timestamp,
        "webhook-signature": f"v1,{base64.b64encode(digest).decode()}",
    }
