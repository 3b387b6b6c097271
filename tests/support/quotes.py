"""A catalog whose prices can be summed, and conversations that hold a quote."""

from django.utils import timezone

from agents.models import Adjustment, Parameter, Service
from agents.prices.items import read_adjustments, read_items
from agents.prices.quotes import make_quote
from agents.profile import current_profile
from tests.support.inbox import conversation

ORDER = [
    {"servico": "visita", "quantidade": 1000, "qualification_data": {"papel": "fosco"}},
    {"servico": "lona", "quantidade": 4.5, "qualification_data": {"acabamento": "ilhós"}},
]


def price_the_catalog():
    """With it, ORDER comes to 89,90 + 247,50."""
    cards = Service.objects.create(
        code="visita",
        name="Cartão premium",
        pricing={"amount": "89.90", "per": 1000, "unit": "cartões"},
        extras={"Custo": "R$ 31,00"},
    )
    Parameter.objects.create(service=cards, key="papel", question="Qual papel?", choices=["fosco"])
    canvas = {"amount": "55.00", "unit": "m²", "step": "0.01"}
    Service.objects.create(code="lona", name="Lona impressa", pricing=canvas)
    Service.objects.create(code="arte", name="Criação da arte", price="R$ 60,00")
    Service.objects.create(code="fachada", name="Fachada", price="a partir de R$ 900,00")
    Adjustment.objects.create(code="pix", label="Desconto no Pix", percent=-5)
    Adjustment.objects.create(code="entrega", label="Entrega", amount=15, free_from=300)


def quoted(operator, items=ORDER, adjustments=(), **fields):
    """Confirmed by the customer, and then taken by `operator`."""
    profile = current_profile()
    read = read_items(profile, items)
    quote = make_quote(read, read_adjustments(profile, adjustments)).to_json()
    return conversation(
        **{"state": "HUMAN", "operator": operator, "confirmed_at": timezone.now()} | fields,
        service=read[0].service.code,
        qualification_data=read[0].qualification_data,
        items=[item.to_json() for item in read],
        adjustments=list(adjustments),
        quote=quote,
        seen_quote=quote,
    )


def change(api, session, items=ORDER, **body):
    path = f"sessions/{session.pk}/quote/"
    return api("PUT", path, {"version": api("GET", path).json()["version"], "items": items} | body)
