"""Every report by name. Each is computed when asked for, so a CSV pays for one alone."""

from collections.abc import Callable
from functools import cache, cached_property, partial

from django.utils.translation import gettext as _

from backoffice.reports import costs, funnel, gaps, marketplace, team
from backoffice.reports.journeys import Journey, journeys
from backoffice.reports.period import Period
from backoffice.reports.shapes import Figure, Report, Unit
from core.models import Company


class Reports:
    def __init__(self, period: Period, company: Company) -> None:
        self.period = period
        self.by_name: dict[str, Callable[[], Report]] = {
            "daily": lambda: funnel.daily(self._journeys, period),
            "funnel": lambda: funnel.funnel(self._journeys),
            "endings": lambda: funnel.endings(self._journeys),
            "first-reply": cache(partial(team.first_reply, period, company.schedule)),
            "operators": partial(team.operators, period),
            "handoffs": lambda: funnel.handoffs(self._journeys),
            "demand": partial(gaps.demand, period),
            "knowledge": partial(gaps.knowledge, period),
            "cost": partial(costs.cost, period, company.currency),
            "questions": partial(marketplace.questions, period),
            "drafts": partial(marketplace.drafts, period),
        }

    def headlines(self) -> list[Figure]:
        median = self.by_name["first-reply"]().figures[0]
        reply = Figure(_("First human reply"), median.value, Unit.SECONDS, str(median.label))
        return [*funnel.headlines(self._journeys), reply]

    @cached_property
    def _journeys(self) -> list[Journey]:
        return journeys(self.period)
