"""The days that a report covers, in the company's time zone."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

DAY = timedelta(days=1)
MAX_DAYS = 366
EARLIEST = date(2000, 1, 1)
DEFAULT_PRESET = "30d"
PRESETS = {
    "today": _("Today"),
    "7d": _("7 days"),
    "30d": _("30 days"),
    "month": _("This month"),
    "last-month": _("Last month"),
}


@dataclass(frozen=True)
class Period:
    first: date
    last: date  # included
    zone: ZoneInfo

    @property
    def days(self) -> list[date]:
        return [self.first + DAY * n for n in range((self.last - self.first).days + 1)]

    @property
    def query(self) -> str:
        return f"start={self.first}&end={self.last}"

    @property
    def start(self) -> datetime:
        return datetime.combine(self.first, time(), self.zone)

    def covers(self, field: str) -> Q:
        end = datetime.combine(self.last + DAY, time(), self.zone)
        return Q(**{f"{field}__gte": self.start, f"{field}__lt": end})


def preset_days(name: str, today: date) -> tuple[date, date]:
    last_month_end = today.replace(day=1) - DAY
    return {
        "today": (today, today),
        "7d": (today - 6 * DAY, today),
        "30d": (today - 29 * DAY, today),
        "month": (today.replace(day=1), today),
        "last-month": (last_month_end.replace(day=1), last_month_end),
    }[name]


class PeriodForm(forms.Form):
    """Two dates, or a preset that stands for them."""

    start = forms.DateField(label=_("First day"), widget=forms.DateInput({"type": "date"}))
    end = forms.DateField(label=_("Last day"), widget=forms.DateInput({"type": "date"}))

    def __init__(self, query: Mapping[str, Any], today: date) -> None:
        self.today, self.preset = today, ""
        if "start" not in query and "end" not in query:
            self.preset = query.get("period", DEFAULT_PRESET)
        if self.preset in PRESETS:
            first, last = preset_days(self.preset, today)
            query = {"start": first.isoformat(), "end": last.isoformat()}
        super().__init__(query)

    def clean(self) -> None:
        start, end = self.cleaned_data.get("start"), self.cleaned_data.get("end")
        if not (start and end):
            raise forms.ValidationError(_("Choose a period, or give a valid first and last day."))
        if start > end:
            raise forms.ValidationError(_("The first day comes after the last day."))
        if not EARLIEST <= start <= self.today:
            raise forms.ValidationError(_("The first day must be between the year 2000 and today."))
        if (end - start).days >= MAX_DAYS:
            message = _("A period can have %(limit)s days at most.")
            raise forms.ValidationError(message, params={"limit": MAX_DAYS})

    def period(self, zone: ZoneInfo) -> Period:
        return Period(self.cleaned_data["start"], self.cleaned_data["end"], zone)
