"""The report on who does the work."""

from collections import Counter
from typing import Any

from django.db.models import Count, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from backoffice.reports import cohort
from backoffice.reports.journeys import Cause
from backoffice.reports.period import Period
from backoffice.reports.shapes import Column, Report, Unit
from conversations.models import Message, Transition
from conversations.states import State
from core.models import User
from handoff import access
from handoff.models import Note
from sac.models import Draft


def operators(user: User, period: Period) -> Report:
    acts = access.within(Transition.objects.all(), user).filter(
        period.covers("at"), cause=Cause.OPERATOR
    )
    transfers = access.within(Note.objects.all(), user).filter(
        period.covers("created_at"), kind=Note.Kind.TRANSFER
    )
    unsent = (Message.Status.FAILED, Message.Status.CANCELLED)
    counted = [status for status in Message.Status if status not in unsent]
    replies = cohort.messages(user, period, counted).filter(author=Message.Author.OPERATOR)
    drafts = Draft.objects.filter(period.covers("decided_at"), status=Draft.Status.SENT)
    conversation = Coalesce("session__chain", "session__id")
    taken = {
        *acts.filter(target=State.HUMAN).values_list("user", conversation),
        *transfers.values_list("recipient", conversation),
    }
    counts = [
        Counter(person for person, _conversation in taken),
        _per_user(replies, "operator"),
        _per_user(acts.filter(target=State.CLOSED), "user"),
        _per_user(drafts, "decided_by"),
    ]
    rows = [(str(each), *(count[each.pk] for count in counts)) for each in User.objects.all()]
    return Report(
        _("Load per operator"),
        _(
            "What each person did in the period: conversations taken over or received by "
            "transfer, WhatsApp replies (except failed and cancelled ones), conversations "
            "closed, and Mercado Livre drafts sent. Replies from the company's phone belong to "
            "nobody."
        ),
        _("No operator worked on a conversation in this period."),
        [
            Column(_("Operator"), Unit.TEXT),
            Column(_("Conversations taken"), tone="main"),
            Column(_("Replies written")),
            Column(_("Conversations closed")),
            Column(_("Drafts sent"), tone="second"),
        ],
        sorted((row for row in rows if any(row[1:])), key=lambda row: (-row[1], row[0])),
    )


def _per_user(rows: QuerySet[Any], field: str) -> Counter[int]:
    return Counter(dict(rows.order_by().values_list(field).annotate(Count("pk"))))
