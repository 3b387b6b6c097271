"""`manage.py` with one safeguard off: a send whose outcome is unknown is tried again."""

import os
import sys
from pathlib import Path
from typing import Any

import django

sys.path[0] = str(Path(__file__).resolve().parents[2])
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()

from config.cli import main  # noqa: E402
from conversations.whatsapp import ADAPTERS  # noqa: E402
from core.errors import TemporaryFailure, UnknownOutcome  # noqa: E402

careful_send = ADAPTERS["cloud"].send


def send(*arguments: Any) -> str:
    try:
        return careful_send(*arguments)
    except UnknownOutcome as failure:
        raise TemporaryFailure(failure.code) from None


ADAPTERS["cloud"].send = send  # type: ignore[method-assign, assignment]
main()
