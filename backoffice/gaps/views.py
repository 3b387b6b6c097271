from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from backoffice.gaps import closing, finding
from backoffice.gaps.forms import ArticleForm
from backoffice.gaps.grouping import Gap
from backoffice.gaps.proposing import proposal
from backoffice.reports.period import PRESETS, Period, PeriodForm
from core.errors import Conflict, Invalid
from core.models import Company, User
from handoff.guards import supervisor_view

SHOWN = 50


@require_safe
@supervisor_view
def index(request: HttpRequest, user: User) -> HttpResponse:
    period = _period(request)
    gaps = finding.open_gaps(user, period)
    context = {
        "rows": [_row(gap, user) for gap in gaps[:SHOWN]],
        "more": max(len(gaps) - SHOWN, 0),
        "presets": PRESETS,
        "preset": request.GET.get("period"),
    }
    return _page(request, "index", period, context)


@require_http_methods(["GET", "HEAD", "POST"])
@supervisor_view
def article(request: HttpRequest, user: User) -> HttpResponse:
    period, is_approval = _period(request), request.method == "POST"
    gap = _gap(request, user, period)
    if not is_approval:
        if not gap:
            messages.info(request, closing.ALREADY_CLOSED)
            return _to_list(period)
        row = _row(gap, user)
        form = ArticleForm(initial=proposal(gap, row["answer"], user))
        return _page(request, "article", period, {"form": form, "row": row})
    form, status = ArticleForm(request.POST), 400
    if form.is_valid():
        try:
            if not gap:
                raise Conflict("gap_closed", closing.ALREADY_CLOSED)
            closing.approve(gap, user=user, **form.cleaned_data)
        except Conflict as conflict:  # the page comes back, so that what was typed is not lost
            form.add_error(None, conflict.detail)
            status = conflict.status
        else:
            messages.success(request, _("The article was approved, and the agents now use it."))
            return _to_list(period)
    context = {"form": form, "row": gap and _row(gap, user)}
    return _page(request, "article", period, context, status)


@require_POST
@supervisor_view
def dismiss(request: HttpRequest, user: User) -> HttpResponse:
    period = _period(request)
    if gap := _gap(request, user, period):
        closing.dismiss(gap, user=user)
    return _to_list(period)


def _period(request: HttpRequest) -> Period:
    zone = Company.current().schedule.zone
    form = PeriodForm(request.GET, timezone.localdate(timezone=zone))
    if not form.is_valid():
        raise Invalid("bad_period", str(form.non_field_errors()[0]))
    return form.period(zone)


def _gap(request: HttpRequest, user: User, period: Period) -> Gap | None:
    return finding.gap_with(request.GET.get("gap", ""), user, period)


def _row(gap: Gap, user: User) -> dict[str, Any]:
    on_listings = sum(one.subject.startswith(finding.ON_A_LISTING) for one in gap.asked)
    return {
        "gap": gap,
        "key": gap.asked[-1].trace_id,
        "last_at": gap.asked[-1].at,
        "on_listings": on_listings,
        "on_whatsapp": len(gap.asked) - on_listings,
        "answer": finding.answer_to(gap, user),
    }


def _page(
    request: HttpRequest, name: str, period: Period, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    context |= {"section": "reports", "period": period}
    return render(request, f"gaps/{name}.html", context, status=status)


def _to_list(period: Period) -> HttpResponse:
    return redirect(f"{reverse('reports:gaps')}?{period.query}")
