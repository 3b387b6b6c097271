import pytest

from agents.catalog import narrowed, search, service_named
from agents.models import ExtraColumn, Service
from agents.profile import current_profile, invalidate_profile

ITEMS = [
    ("FT1", "Fita gomada reforçada", "Fitas", []),
    ("FT-20", "Fita adesiva transparente", "Fitas", ["durex"]),
    ("CV", "Cartão de visita", "Impressos", []),
    ("CT", "Carta timbrada", "Impressos", []),
    ("XI", "Xícara de porcelana 200ml", "Brindes", []),
    ("CE", "Cesta de vime", "Brindes", []),
    ("1000", "Estilete largo", "", []),
    ("SO", "Caixa", "", []),
]


@pytest.fixture(autouse=True)
def catalog(db):
    """With more boxes than a search reads of one word."""
    boxes = [(f"CX{n}", f"Caixa de papelão modelo {n}", "Caixas", []) for n in range(700)]
    extras = {"Custo": "9,87", "Estoque": "31"}
    Service.objects.bulk_create(
        Service(code=c, name=n, category=group, aliases=other, price="R$ 13,18", extras=extras)
        for c, n, group, other in [*boxes, *ITEMS]
    )
    invalidate_profile()


def codes(items):
    return [item.code for item in items]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("fita gomada", "FT1"),
        ("quanto custa a fita gomda?", "FT1"),
        ("ftia reforsada", "FT1"),
        ("fita gom", "FT1"),
        ("vcs têm DUREX?", "FT-20"),
        ("ft20", "FT-20"),
        ("quero o ft-20, por favor", "FT-20"),
        ("quero 1000 cartões", "CV"),
        ("cartas", "CT"),
        ("chicaras de 200 ml", "XI"),
        ("1000", "1000"),
        ("caixa", "SO"),
        ("caixas de papelao modelo 654", "CX654"),
        ("caxa 654", "CX654"),
    ],
)
def test_it_finds_an_item_as_people_ask_for_it(text, code):
    assert search(text)[0].code == code


def test_it_finds_a_category():
    assert set(codes(search("impressos"))) == {"CV", "CT"}


@pytest.mark.parametrize(
    "text", ["", "Bom dia, quanto custa?", '" OR * (', "'; --", "guarda-chuva"]
)
def test_it_finds_nothing_for_other_words(text):
    assert search(text) == []


def test_it_follows_an_edit():
    item = Service.objects.get(code="FT1")
    item.name = "Barbante cru"
    item.save()
    assert (codes(search("barbante")), search("gomada")) == (["FT1"], [])
    Service.objects.filter(code="FT1").update(active=False)
    assert search("barbante") == []


def test_the_profile_holds_the_categories_and_no_item():
    profile = current_profile()
    assert (profile.large_catalog, profile.services) == (True, ())
    assert profile.categories == ("Caixas", "Brindes", "Fitas", "Impressos")


def test_a_small_catalog_is_held_whole():
    Service.objects.filter(category="Caixas").update(active=False)
    invalidate_profile()
    profile = current_profile()
    assert len(profile.services) == len(ITEMS)
    assert narrowed(profile, text="fita") is profile


def test_it_narrows_to_the_named_items_and_each_thing_asked_for():
    text = "Quero caixas de papelão e uma xícara"
    found = codes(narrowed(current_profile(), names=["cv", "Durex", None], text=text).services)
    assert found[:2] == ["CV", "FT-20"]
    assert {"XI", "CX0"} <= set(found)
    assert len(found) <= 14


def test_agents_get_only_the_ticked_columns():
    ExtraColumn.objects.create(name="Custo")
    assert service_named(current_profile(), "FT1").extras == ()
    ExtraColumn.objects.create(name="Estoque", for_agents=True)
    assert service_named(current_profile(), "FT1").extras == (("Estoque", "31"),)
