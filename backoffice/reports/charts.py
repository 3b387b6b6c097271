"""Lays a report out for the SVG templates.

Widths are percentages and heights are pixels, so a chart fits any screen and its text keeps its
size. Coordinates are strings, which templates do not localize.
"""

from dataclasses import dataclass
from math import ceil

from django.utils.formats import date_format

from backoffice.reports.shapes import Column, Report, Unit, show

MAX_BARS = 10
LABEL_HEIGHT, BAR_HEIGHT, BAR_GAP, ROW_GAP = 22, 8, 3, 12
PLOT_TOP, PLOT_HEIGHT = 10, 160
MAX_DAY_LABELS = 5


@dataclass(frozen=True)
class Box:
    x: str
    y: str
    width: str
    height: str
    tone: str
    title: str


@dataclass(frozen=True)
class Label:
    x: str
    y: str
    text: str
    value: str = ""


@dataclass(frozen=True)
class Chart:
    template: str
    height: str
    series: list[Column]
    boxes: list[Box]
    labels: list[Label]
    grid: list[Label]
    hidden_rows: int = 0


def chart_of(report: Report) -> Chart:
    series = {index: column for index, column in enumerate(report.columns) if column.tone}
    return (_days if report.columns[0].unit == Unit.DAY else _bars)(report, series)


def _bars(report: Report, series: dict[int, Column]) -> Chart:
    rows = report.rows[:MAX_BARS]
    top = max((row[index] or 0 for row in rows for index in series), default=0) or 1
    boxes, labels, y = [], [], 0
    for position, row in enumerate(rows):
        drawn = [(row[i], column) for i, column in series.items() if row[i] is not None]
        values = " · ".join(show(value, column.unit) for value, column in drawn)
        labels.append(Label("0", str(y + 15), str(row[0]), values))
        y += LABEL_HEIGHT
        for value, column in drawn:
            tone = report.tones[position] if report.tones else column.tone
            title = f"{column.label}: {show(value, column.unit)}"
            boxes.append(Box("0", str(y), f"{value / top:.2%}", str(BAR_HEIGHT), tone, title))
            y += BAR_HEIGHT + BAR_GAP
        y += ROW_GAP
    height, hidden = str(max(0, y - ROW_GAP)), len(report.rows) - len(rows)
    return Chart("reports/bars.html", height, list(series.values()), boxes, labels, [], hidden)


def _days(report: Report, series: dict[int, Column]) -> Chart:
    half = _round_up(max(sum(row[index] for index in series) for row in report.rows) / 2)
    scale, floor = PLOT_HEIGHT / (2 * half), PLOT_TOP + PLOT_HEIGHT
    slot = 1 / len(report.rows)
    width, every = min(slot * 0.7, 0.08), ceil(len(report.rows) / MAX_DAY_LABELS)
    boxes, labels = [], []
    for position, row in enumerate(report.rows):
        middle, y = slot * (position + 0.5), float(floor)
        if position % every == every // 2:
            labels.append(Label(f"{middle:.2%}", str(floor + 20), date_format(row[0], "j b")))
        for index, column in series.items():
            if height := row[index] * scale:
                y -= height
                title = f"{show(row[0], Unit.DAY)} · {column.label}: {row[index]}"
                place = f"{middle - width / 2:.3%}", f"{y:.1f}", f"{width:.3%}", f"{height:.1f}"
                boxes.append(Box(*place, column.tone, title))
    ticks = (0, half, 2 * half)
    grid = [Label("0", f"{floor - tick * scale:.0f}", show(tick, Unit.COUNT)) for tick in ticks]
    return Chart("reports/days.html", str(floor + 26), list(series.values()), boxes, labels, grid)


def _round_up(value: float) -> int:
    """To a number that reads well on an axis: 7, 15, 40, 250."""
    whole = max(1, ceil(value))
    step: int = 1 if whole <= 10 else 5 * 10 ** (len(str(whole)) - 2)
    return ceil(whole / step) * step
