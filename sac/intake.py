"""Turns a notification into a job. It is only a hint: nothing but an id is taken from it."""

import re

from core import outbox
from core.payloads import list_at, text_at
from sac.meli import api
from sac.meli.values import numeric_id
from sac.models import Account, Application

_QUESTION = re.compile(r"/?questions/([0-9]{1,32})(?:[/?].*)?")
_MESSAGE = re.compile(r"(?:/?messages/)?([0-9A-Za-z][0-9A-Za-z-]{0,63})")
_CLAIM = re.compile(r"/?(?:post-purchase/)?(?:v[0-9]/)?claims/([0-9]{1,32})(?:[/?].*)?")
# By topic: the job, the name of its id, and where the resource holds that id.
TOPICS = {
    "questions": ("sac.question", "question_id", _QUESTION),
    "messages": ("sac.message", "message_id", _MESSAGE),
    "post_purchase": ("sac.claim", "claim_id", _CLAIM),
    "claims": ("sac.claim", "claim_id", _CLAIM),
}


def accept(application: Application, notification: object) -> None:
    """Repeats are queued too: only the resource can tell whether anything changed."""
    topic = TOPICS.get(text_at(notification, "topic"))
    if not topic or text_at(notification, "application_id") != application.client_id:
        return
    if list_at(notification, "actions") == ["read"]:
        return
    kind, id_name, pattern = topic
    resource = pattern.fullmatch(text_at(notification, "resource"))
    seller_id = numeric_id(text_at(notification, "user_id"))
    account = Account.objects.filter(seller_id=seller_id, active=True).only("pk").first()
    if resource and account:
        queue(kind, account.pk, **{id_name: resource[1]})


def queue(kind: str, account_id: int, delay: float = 0, /, **ids: str) -> None:
    outbox.enqueue(kind, provider=api.PROVIDER, key=None, delay=delay, account_id=account_id, **ids)
