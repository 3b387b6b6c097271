from typing import Any

from django import template

from conversations.models import Session
from handoff.models import LeadValidation
from handoff.sales.targets import configured

register = template.Library()


@register.inclusion_tag("inbox/card_sales.html")
def sales_section(session: Session, is_mine: bool) -> dict[str, Any]:
    validations = LeadValidation.objects.filter(session=session).select_related("user")
    validation = validations.first() if not session.confirmed_at else None
    is_unfinished = not (session.confirmed_at or validation)
    return {
        "session": session,
        "records": list(session.sales_records.order_by("-target")),
        "validation": validation,
        "can_register": is_mine and is_unfinished and bool(configured()),
    }
