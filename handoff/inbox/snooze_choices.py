"""The times that the snooze dialog offers. Pure."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta

from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from core.hours import Schedule

MORNING = time(8)
WORKING_DAYS = 5


@dataclass(frozen=True)
class Choice:
    label: str
    at: datetime


def choices(schedule: Schedule, now: datetime) -> list[Choice]:
    """Later today, then the start of each of the next working days."""
    soon = [
        Choice(_("In 1 hour"), now + timedelta(hours=1)),
        Choice(_("In 3 hours"), now + timedelta(hours=3)),
    ]
    days: list[Choice] = []
    today = day = now.astimezone(schedule.zone).date()
    while len(days) < WORKING_DAYS:
        morning = datetime.combine(day + timedelta(days=1), MORNING, schedule.zone)
        if not (opening := schedule.next_opening(morning)):
            break
        day = opening.date()
        tomorrow_morning = (day - today).days == 1 and opening.hour < 12
        label = _("Tomorrow morning") if tomorrow_morning else capfirst(date_format(day, "l"))
        days.append(Choice(str(label), opening))
    return soon + days
