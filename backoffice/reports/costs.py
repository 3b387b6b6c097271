"""The report on what the model costs."""

import re
from typing import Any

from django.db.models import Case, Count, F, Q, QuerySet, Sum, Value, When
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from agents.llm import endpoints
from agents.llm.budget import REHEARSALS
from agents.models import Trace
from backoffice.reports.period import Period
from backoffice.reports.shapes import Column, Figure, Report, Row, Unit
from core.models import User
from handoff import access

A_SESSION = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
BATCH = 1000
WHATSAPP = "whatsapp"
# The others are how the subjects of the SAC agent's traces begin.
CHANNELS = {
    WHATSAPP: gettext_lazy("WhatsApp conversations"),
    "question:": gettext_lazy("Questions on listings"),
    "thread:": gettext_lazy("Post-sale conversations"),
    "claim:": gettext_lazy("Claims"),
}


def real_traces(user: User, period: Period) -> QuerySet[Trace]:
    real = Trace.objects.filter(period.covers("created_at")).exclude(subject__in=REHEARSALS)
    return access.without_hidden(real, user, "subject")


def _repeated_links(user: User, period: Period) -> int:
    """How many sessions with a call belong to a conversation that another one already counts."""
    subjects = real_traces(user, period).order_by().values_list("subject", flat=True).distinct()
    called = list(filter(A_SESSION.fullmatch, subjects))
    linked = access.sessions(user).values_list("chain", flat=True)
    chains = [
        chain
        for start in range(0, len(called), BATCH)
        for chain in linked.filter(pk__in=called[start : start + BATCH])
        if chain
    ]
    return len(chains) - len(set(chains))


def cost(user: User, period: Period, currency: str) -> Report:
    channel = Case(
        *(When(subject__startswith=key, then=Value(key)) for key in CHANNELS if key != WHATSAPP),
        default=Value(WHATSAPP),
    )
    used_tokens = Q(input_tokens__gt=0) | Q(output_tokens__gt=0)
    groups = (
        real_traces(user, period)
        .values(channel=channel)
        .annotate(
            subjects=Count("subject", distinct=True),
            calls=Count("pk"),
            tokens=Sum(F("input_tokens") + F("output_tokens")),
            money=Sum("cost"),
            unpriced=Count("pk", filter=used_tokens & Q(cost=None)),
        )
    )
    found: dict[str, dict[str, Any]] = {group["channel"]: dict(group) for group in groups}
    if WHATSAPP in found:
        found[WHATSAPP]["subjects"] -= _repeated_links(user, period)
    priced = any(group["money"] for group in found.values())
    measure, unit = ("money", Unit.MONEY) if priced else ("tokens", Unit.COUNT)
    each = {
        key: None if group[measure] is None else group[measure] / group["subjects"]
        for key, group in found.items()
    }
    rows: list[Row] = [
        (label, each[key], group["subjects"], group["calls"], group["tokens"], group["money"])
        for key, label in CHANNELS.items()
        if (group := found.get(key))
    ]
    names = {"currency": currency}
    per = _("Cost per conversation (%(currency)s)") % names
    total = _("Total cost (%(currency)s)") % names
    if not priced:
        per, total = _("Tokens per conversation"), _("Total tokens")
    figures = [
        Figure(per, each.get(WHATSAPP), unit, note="WhatsApp"),
        Figure(total, sum(group[measure] or 0 for group in found.values()), unit),
    ]
    if unpriced := sum(group["unpriced"] for group in found.values()):
        figures.append(Figure(_("Calls with no price set"), unpriced))
    if fallback := endpoints.fallback():
        stood_in = real_traces(user, period).filter(model=fallback.name).count()
        figures.append(Figure(_("Calls answered by the fallback model"), stood_in))
    columns = [
        Column(_("Channel"), Unit.TEXT),
        Column(per, unit, tone="main"),
        Column(_("Conversations")),
        Column(_("Calls")),
        Column(_("Tokens")),
        Column(total, Unit.MONEY),
    ]
    width = len(columns) if priced else -1
    return Report(
        _("Model cost per conversation"),
        _(
            "The cost of the period's model calls, divided by the conversations that had one. "
            "Each call costs what the company's token prices said when it was made; calls with "
            "no price add tokens but no cost, and with no price at all the report is in tokens, "
            "input plus output. The playground and tests are left out."
        ),
        _("The model was not called in this period."),
        columns[:width],
        [row[:width] for row in rows],
        figures,
    )
