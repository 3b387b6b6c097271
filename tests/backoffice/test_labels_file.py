import pytest

from backoffice.company_file.exporting import export_company
from backoffice.company_file.importing import import_company
from backoffice.company_file.problems import InvalidCompanyFile
from conversations.customers.labels import labels_named
from conversations.models import Label


def names():
    return set(Label.objects.values_list("name", flat=True))


def test_they_travel_in_an_export(company):
    written = {"São Paulo", "${HOME}", "2030", "não", "a, b", *(f"Lote {n}" for n in range(25))}
    for name in written:
        labels_named([name])
    file = export_company()
    Label.objects.all().delete()
    import_company(file, {})
    assert names() == written


def test_a_file_only_adds(company):
    labels_named(["VIP", "Antigo"])
    import_company("labels: [vip, Atacado]", {})
    assert names() == {"VIP", "Antigo", "Atacado"}


@pytest.mark.parametrize("value", [f"[Boa, {'a' * 61}]", "[Boa, {name: x}]"])
def test_a_bad_one_is_named_and_nothing_is_written(company, value):
    with pytest.raises(InvalidCompanyFile, match="labels"):
        import_company(f"labels: {value}", {})
    assert not names()
