"""Posts the simulators' webhooks as providers do: in the background, again when refused."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx2
from django.conf import settings
from django.db import connection

logger = logging.getLogger(__name__)

PAUSES = (0, 0.5, 2)  # seconds before each attempt
_in_order = ThreadPoolExecutor(max_workers=1, thread_name_prefix="simulated-webhooks")
_client = httpx2.Client(timeout=10, trust_env=False)  # loopback, so never through a proxy


def post(
    path: str, body: bytes, headers: dict[str, str], on_accepted: Callable[[], object] | None = None
) -> None:
    with suppress(RuntimeError):  # the demo is stopping
        _in_order.submit(_deliver, path, body, headers, on_accepted)


def _deliver(
    path: str, body: bytes, headers: dict[str, str], on_accepted: Callable[[], object] | None
) -> None:
    for pause in PAUSES:
        time.sleep(pause)
        try:
            response = _client.post(settings.PUBLIC_URL + path, content=body, headers=headers)
        except httpx2.ConnectError:
            return  # the product shares this process, so the demo is stopping
        except httpx2.HTTPError:
            continue
        if response.is_success:
            if on_accepted:
                on_accepted()
                connection.close()
            return
    logger.warning("The product did not accept a simulated webhook.")
