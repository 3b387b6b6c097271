"""Every report by name. Each is computed when asked for, so a CSV pays for one alone."""

from collections.abc import Callable
from functools import cached_property, partial

from django.utils.translation import gettext as _

from agents.profile import current_profile
from backoffice.reports import (
    attendance,
    breakdowns,
    charges,
    costs,
    funnel,
    gaps,
    marketplace,
    quotes,
    results,
    team,
    times,
)
from backoffice.reports.journeys import Journey, journeys
from backoffice.reports.period import Period
from backoffice.reports.shapes import Figure, Report, Unit
from core.models import Company, User
from handoff.quoting.stored import has_prices


class Reports:
    def __init__(self, user: User, period: Period, company: Company) -> None:
        self.user, self.period, self.company = user, period, company
        self.by_name: dict[str, Callable[[], Report]] = {
            "daily": lambda: funnel.daily(self._journeys, period),
            "funnel": lambda: funnel.funnel(self._journeys),
            "endings": lambda: funnel.endings(self._journeys),
            "by-department": lambda: breakdowns.by_department(self._begun),
            "by-operator": lambda: breakdowns.by_operator(self._begun),
            "by-number": lambda: breakdowns.by_number(self._begun),
            "by-label": lambda: breakdowns.by_label(self._begun, user, period),
            "first-reply": lambda: times.first_reply(self._handed_off),
            "resolution": lambda: times.resolution(self._begun),
            "outcomes": lambda: results.outcomes(self._begun),
            "ratings": lambda: results.ratings(self._begun),
            "quotes": partial(quotes.quotes, user, period),
            "operators": partial(team.operators, user, period),
            "handoffs": lambda: funnel.handoffs(self._journeys),
            "demand": partial(gaps.demand, user, period),
            "knowledge": partial(gaps.knowledge, user, period),
            "cost": partial(costs.cost, user, period, company.currency),
            "charges": partial(charges.charges, user, period),
            "questions": partial(marketplace.questions, period),
            "drafts": partial(marketplace.drafts, period),
        }
        if not has_prices(current_profile()):
            del self.by_name["quotes"]

    def headlines(self) -> list[Figure]:
        median = self.by_name["first-reply"]().figures[0]
        reply = Figure(_("First human reply"), median.value, Unit.SECONDS, str(median.label))
        return [*funnel.headlines(self._journeys), reply]

    @cached_property
    def _journeys(self) -> list[Journey]:
        return journeys(self.user, self.period)

    @cached_property
    def _begun(self) -> list[attendance.Conversation]:
        return attendance.conversations(self.user, self.period, self.company)

    @cached_property
    def _handed_off(self) -> list[attendance.Conversation]:
        return attendance.conversations(self.user, self.period, self.company, "handed_off_at")
