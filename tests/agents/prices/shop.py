from decimal import Decimal

from agents.profile import Adjustment, Pricing, Profile, Service, Tier
from core.models import Company


def pricing(amount, per=1, step=None, unit="", tiers=()):
    return Pricing(
        amount=Decimal(amount),
        per=Decimal(per),
        step=Decimal(step or per),
        unit=unit,
        tiers=tuple(Tier(Decimal(start), Decimal(price)) for start, price in tiers),
    )


def profile(services, adjustments=(), knowledge=(), about=""):
    return Profile(
        Company(about=about), tuple(services), (), tuple(knowledge), adjustments=tuple(adjustments)
    )


SERVICES = (
    Service(
        "cartao",
        "Cartão de visita",
        pricing=pricing("89.90", per=1000, unit="cartões", tiers=[(5000, "74.90")]),
    ),
    Service("banner", "Banner", pricing=pricing("55.00", step="0.01", unit="m²")),
    Service("arte", "Criação da arte", price="R$ 60,00", pricing=pricing("60.00")),
    Service("fita", "Fita gomada", price="R$ 13,18", pricing=pricing("13.18")),
    Service("fachada", "Fachada", price="a partir de R$ 900,00"),
)
ADJUSTMENTS = (
    Adjustment("entrega", "Entrega", amount=Decimal("15.00"), free_from=Decimal("300.00")),
    Adjustment("pix", "Desconto no Pix", percent=Decimal(-5)),
    Adjustment("cupom", "Cupom de boas-vindas", amount=Decimal("-20.00")),
)
SHOP = profile(SERVICES, ADJUSTMENTS)
