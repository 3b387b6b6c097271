"""An ERP that sends messages through the API."""

from tests.support import evolution

PHONE = "5511955550001"


def announce(api, user, text="Seu pedido saiu.", key="", **body):
    content = {} if "template" in body else {"text": text}
    body = {"instance": evolution.INSTANCE, "phone": PHONE} | content | body
    return api("POST", "messages/", body, user=user, **{"Idempotency-Key": key})


def drain(worker, seconds):
    """Each place in the line has its own moment."""
    for _second in range(seconds):
        worker.wait(1)
