from typing import Any
from zoneinfo import ZoneInfo

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from backoffice.reports.catalog import Reports
from backoffice.reports.charts import chart_of
from backoffice.reports.period import PRESETS, PeriodForm
from backoffice.reports.shapes import Report, show
from backoffice.reports.spreadsheet import as_csv
from core.models import Company, User
from handoff.guards import in_words, supervisor_view

MAX_ROWS_ON_PAGE = 366


@require_safe
@supervisor_view
def index(request: HttpRequest, user: User) -> HttpResponse:
    form, reports = _asked_for(request, user)
    context: dict[str, Any] = {"section": "reports", "form": form, "presets": PRESETS}
    if reports:
        built = {name: build() for name, build in reports.by_name.items()}
        cards = {
            name: _card(name, r) for name, r in built.items() if r.empty_text or not r.is_empty
        }
        context |= {"period": reports.period, "headlines": reports.headlines(), "cards": cards}
    return render(request, "reports/index.html", context, status=200 if reports else 400)


@require_safe
@supervisor_view
def download(request: HttpRequest, user: User, name: str) -> HttpResponse:
    form, reports = _asked_for(request, user)
    if not reports:
        return in_words(str(form.non_field_errors()[0]), 400)
    if name not in reports.by_name:
        raise Http404
    report, period = reports.by_name[name](), reports.period
    filename = f"{slugify(report.title)}_{period.first}_{period.last}.csv"
    response = HttpResponse(as_csv(report), content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(True, filename))
    return response


def _asked_for(request: HttpRequest, user: User) -> tuple[PeriodForm, Reports | None]:
    company = Company.current()
    zone = ZoneInfo(company.timezone)
    form = PeriodForm(request.GET, timezone.localdate(timezone=zone))
    return form, Reports(user, form.period(zone), company) if form.is_valid() else None


def _card(name: str, report: Report) -> dict[str, Any]:
    units = [column.unit for column in report.columns]
    return {
        "name": name,
        "report": report,
        "chart": chart_of(report) if report.has_chart else None,
        "rows": [list(map(show, row, units)) for row in report.rows[:MAX_ROWS_ON_PAGE]],
        "is_cut": len(report.rows) > MAX_ROWS_ON_PAGE,
    }
