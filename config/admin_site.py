"""How the admin looks and what its navigation lists."""

from typing import Any

UNFOLD: dict[str, Any] = {"SITE_TITLE": "Balcão", "SITE_HEADER": "Balcão", "SITE_URL": "/inbox/"}
