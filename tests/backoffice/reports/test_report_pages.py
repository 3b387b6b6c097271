from datetime import date

import pytest

from backoffice.reports.period import preset_days
from backoffice.reports.spreadsheet import as_text
from tests.backoffice.reports.data import PERIOD, at, demand


@pytest.fixture
def supervisor(client, company, sofia):
    client.force_login(sofia)
    return client


@pytest.mark.parametrize("path", ["/reports/", "/reports/funnel.csv"])
def test_it_is_for_supervisors_and_administrators(client, company, ana, sofia, root, path):
    assert client.get(path).status_code == 302
    for user, status in ((ana, 403), (sofia, 200), (root, 200)):
        client.force_login(user)
        assert client.get(path).status_code == status


def test_it_is_in_the_rail_only_for_those_who_may_open_it(client, company, ana, sofia):
    for user, offered in ((ana, False), (sofia, True)):
        client.force_login(user)
        assert ('href="/reports/"' in client.get("/inbox/").text) is offered


def test_it_explains_every_report_of_an_empty_period(supervisor):
    page = supervisor.get("/reports/").text

    assert page.count('class="report__empty"') == page.count('class="report__definition"') == 11
    assert 'class="chart"' not in page


@pytest.mark.parametrize(
    ("query", "error"),
    [
        ("start=2025-03-12&end=2025-03-10", "O primeiro dia vem depois do último."),
        ("start=2025-02-30&end=2025-03-10", "informe datas válidas"),
        ("start=2025-03-10", "informe datas válidas"),
        ("start=%00&end=x", "informe datas válidas"),
        ("period=ever", "informe datas válidas"),
        ("start=2024-01-01&end=2025-01-01", "no máximo 366 dias"),
        ("start=0001-01-01&end=0001-01-02", "entre o ano 2000 e hoje"),
        ("start=9999-12-31&end=9999-12-31", "entre o ano 2000 e hoje"),
    ],
)
def test_it_says_what_is_wrong_with_a_range(supervisor, query, error):
    for path in ("/reports/", "/reports/funnel.csv"):
        response = supervisor.get(f"{path}?{query}")
        assert response.status_code == 400
        assert error in response.text


def test_it_has_no_csv_for_an_unknown_report(supervisor):
    assert supervisor.get("/reports/other.csv").status_code == 404


@pytest.mark.parametrize(
    ("name", "first", "last"),
    [
        ("today", "2024-03-05", "2024-03-05"),
        ("7d", "2024-02-28", "2024-03-05"),
        ("30d", "2024-02-05", "2024-03-05"),
        ("month", "2024-03-01", "2024-03-05"),
        ("last-month", "2024-02-01", "2024-02-29"),
    ],
)
def test_it_turns_a_preset_into_days(name, first, last):
    assert tuple(map(str, preset_days(name, date(2024, 3, 5)))) == (first, last)


def test_it_shows_a_customers_markup_as_text(supervisor):
    demand(at("11 10:00"), "</text><script>x()</script>")

    page = supervisor.get("/reports/", PERIOD).text

    assert "<script>x()" not in page
    assert '<th scope="row">&lt;/text&gt;&lt;script&gt;x()&lt;/script&gt;</th>' in page


def test_it_draws_bars_to_scale_with_decimal_points_in_portuguese(supervisor):
    for service in ("Caneca", "Caneca", "Caneca", "Boné"):
        demand(at("11 10:00"), service)

    card = supervisor.get("/reports/", PERIOD).text.split('<section id="demand"')[1]

    assert 'width="100.00%"' in card
    assert 'width="33.33%"' in card


def test_it_writes_csv_for_brazilian_excel(supervisor):
    demand(at("11 10:00"), '=SOMA(1;2) "ação"')

    response = supervisor.get("/reports/demand.csv", PERIOD)

    assert response.content.decode() == (
        '\ufeff"Pedido do cliente";"Vezes";"Proporção"\r\n"\'=SOMA(1;2) ""ação""";"1";"100,0%"\r\n'
    )
    assert response["Content-Disposition"] == (
        'attachment; filename="demanda-fora-do-portfolio_2025-03-10_2025-03-12.csv"'
    )


@pytest.mark.parametrize(
    "text",
    [
        "=1+1", "+5511", "-2", "@SOMA(A1)", "\t=1", "\r=1", " =1", "＝1", "00123", "1e5", "1/2",
        "2025-03-10", "10:30", "(5)", "mar/25", "Março de 2025", "R$ 10,00", "VERDADEIRO", "#N/D",
    ],
)  # fmt: skip
def test_it_keeps_a_spreadsheet_from_converting_text(text):
    assert as_text(text) == f"'{text}"


@pytest.mark.parametrize("text", ["Impressão 3D", "Marcador 2", "Ímã", "a=b"])
def test_it_leaves_plain_text_alone(text):
    assert as_text(text) == text
