"""Meta's message templates: all that may be sent once the 24-hour window has closed."""

from conversations.templating.catalog import (
    SUGGESTED_FOLLOW_UP,
    approved_templates,
    has_approved_template,
)
from conversations.templating.syncing import request_sync

__all__ = ["SUGGESTED_FOLLOW_UP", "approved_templates", "has_approved_template", "request_sync"]
