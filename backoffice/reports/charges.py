"""The report on the WhatsApp messages that Meta charges for."""

from collections import Counter

from django.db.models import Count, Q
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from backoffice.reports import cohort
from backoffice.reports.period import Period
from backoffice.reports.shapes import Column, Figure, Report, Row, Unit
from conversations.models import Message
from core.models import User

# One that Meta adds later is shown under Meta's own name.
CATEGORIES = {
    "service": pgettext_lazy("price category", "Service"),
    "utility": pgettext_lazy("price category", "Utility"),
    "marketing": pgettext_lazy("price category", "Marketing"),
    "authentication": pgettext_lazy("price category", "Authentication"),
    "referral_conversion": pgettext_lazy("price category", "Answer to an ad"),
}


def charges(user: User, period: Period) -> Report:
    delivered = cohort.messages(user, period, (Message.Status.DELIVERED, Message.Status.READ))
    groups = (
        delivered.exclude(price_category="")
        .values_list("number__instance", "price_category")
        .annotate(
            paid=Count("pk", filter=Q(charged=True)), free=Count("pk", filter=Q(charged=False))
        )
        .order_by("number__instance", "-paid", "price_category")
    )
    rows: list[Row] = [
        (number, str(CATEGORIES.get(category, category)), paid, free)
        for number, category, paid, free in groups
    ]
    by_category: Counter[str] = Counter()
    for _number, category, paid, _free in rows:
        by_category[category] += paid
    return Report(
        _("Messages charged by WhatsApp"),
        _(
            "The period's messages that were delivered through the Cloud API, as Meta's statuses "
            "price them. Each part of a split reply is a message. Multiply by Meta's current "
            "rates for an estimate; messages that other systems sent are not here."
        ),
        "",
        [
            Column(_("Number"), Unit.TEXT),
            Column(_("Category"), Unit.TEXT),
            Column(_("Charged")),
            Column(_("Free of charge")),
        ],
        rows,
        [
            Figure(_("Charged in all"), by_category.total()),
            *(Figure(name, count) for name, count in by_category.most_common() if count),
        ],
    )
