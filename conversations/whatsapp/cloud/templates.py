"""The message templates of a number's business account."""

from typing import Any

from django.utils.translation import gettext as _

from conversations.models import Number
from conversations.whatsapp.cloud import errors, graph
from core.errors import PermanentFailure
from core.payloads import dig, text_at

MAX_PAGES = 100
_QUERY = {"fields": "name,language,status,category,components,parameter_format", "limit": "100"}


def list_templates(number: Number) -> list[dict[str, Any]]:
    """All of them or a ProviderFailure: part of the list would read as deleted templates."""
    if not number.business_account_id:
        detail = _("Fill in the number's business account id to read its templates.")
        raise PermanentFailure("no_business_account", detail)
    found: list[dict[str, Any]] = []
    query = _QUERY
    with graph.repeatable():
        for _page in range(MAX_PAGES):
            body = graph.call(
                number, "GET", number.business_account_id, "message_templates", params=query
            )
            if not isinstance(body.get("data"), list):
                break
            found += [template for template in body["data"] if isinstance(template, dict)]
            # `next` only tells that there is more. The token never goes to an address in it.
            if not dig(body, "paging", "next"):
                return found
            cursor = text_at(body, "paging", "cursors", "after")
            if cursor in ("", query.get("after")):
                break
            query = _QUERY | {"after": cursor}
        raise errors.unexpected_answer()
