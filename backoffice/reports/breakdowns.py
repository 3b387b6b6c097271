"""The same measures of service for each department, number, operator and label."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from backoffice.reports.attendance import Conversation, in_business_hours
from backoffice.reports.cohort import all_links
from backoffice.reports.period import Period
from backoffice.reports.results import rating_figures
from backoffice.reports.shapes import Column, Figure, Report, Row, Unit
from backoffice.reports.times import median
from conversations.models import Number, Session
from core.models import Department, User
from core.text import fold

# A row's name and its conversations. Two people may have one name, so the name is no key.
Group = tuple[str, list[Conversation]]


def by_department(begun: Sequence[Conversation]) -> Report:
    names: dict[int | None, str] = {None: _("No department")}
    names.update(Department.objects.values_list("pk", "name"))
    attended = [each for each in begun if each.reached_people]
    groups = _grouped((each.last.department_id, each) for each in attended)
    return _table(
        _("Service by department"),
        _("Department"),
        _("Those that reached the team count once, in the department that had them last."),
        [(names[pk], group) for pk, group in groups.items()] if any(groups) else [],
    )


def by_number(begun: Sequence[Conversation]) -> Report:
    names = dict(Number.objects.values_list("pk", "instance"))
    groups = _grouped((each.last.number_id, each) for each in begun)
    return _table(
        _("Service by number"),
        _("Number"),
        _("All of them count, with those that stayed with the bot."),
        [(names[pk], group) for pk, group in groups.items() if pk] if len(names) > 1 else [],
    )


def by_operator(begun: Sequence[Conversation]) -> Report:
    names = {user.pk: str(user) for user in User.objects.all()}
    groups = _grouped((each.operator_id, each) for each in begun)
    return _table(
        _("Service by operator"),
        _("Operator"),
        _("Each counts once, for the last person who had it, with its wait in the queue."),
        [(names[pk], group) for pk, group in groups.items() if pk],
    )


def by_label(begun: Sequence[Conversation], user: User, period: Period) -> Report:
    by_last_link = {each.last.pk: each for each in begun}
    labelled = all_links(user, period).filter(labels__isnull=False)
    groups: defaultdict[str, list[Conversation]] = defaultdict(list)
    for pk, label in labelled.values_list("pk", "labels__name"):
        if pk in by_last_link:
            groups[label].append(by_last_link[pk])
    return _table(
        _("Service by label"),
        pgettext("tag", "Label"),
        _("One with several labels counts in each of them."),
        list(groups.items()),
    )


def _grouped(
    keyed: Iterable[tuple[int | None, Conversation]],
) -> dict[int | None, list[Conversation]]:
    groups = defaultdict(list)
    for key, conversation in keyed:
        groups[key].append(conversation)
    return groups


def _table(title: str, heading: str, rule: str, groups: Sequence[Group]) -> Report:
    rated = any(each.was_asked_to_rate for _name, group in groups for each in group)
    rows: list[Row] = [
        (name, *(figure.value for figure in _measures(group, rated))) for name, group in groups
    ]
    common = _(
        "Conversations that began in the period. Times are medians, in business hours: the "
        "department's own, where it has them."
    )
    return Report(
        title,
        f"{common} {rule}",
        "",
        [Column(heading, Unit.TEXT), *(Column(f.label, f.unit) for f in _measures([], rated))],
        sorted(rows, key=lambda row: (-row[1], fold(row[0]))),
    )


def _measures(group: Sequence[Conversation], rated: bool) -> list[Figure]:
    replies = in_business_hours(each.first_reply for each in group)
    resolutions = in_business_hours(each.resolution for each in group)
    return [
        Figure(_("Conversations"), len(group)),
        Figure(_("Still open"), sum(each.is_open for each in group)),
        Figure(_("Sales"), sum(each.last.outcome == Session.Outcome.SOLD for each in group)),
        Figure(_("First reply"), median(replies), Unit.SECONDS),
        Figure(_("Resolution"), median(resolutions), Unit.SECONDS),
        *(rating_figures(group) if rated else ()),
    ]
