"""What Mercado Livre would hold for the simulated application, its seller and the listings."""

from dataclasses import dataclass
from decimal import Decimal

CLIENT_ID = "5000000000000001"
CLIENT_SECRET = "demo-client-secret"
FIRST_REFRESH_TOKEN = "TG-demo"
WEBHOOK_PATH = "/webhooks/mercadolivre/demo-webhook-secret/"
SELLER_ID = 3000000001
NICKNAME = "LABORATORIO_EXEMPLO"
BUYER_ID = 3000000002


@dataclass(frozen=True)
class Listing:
    id: str
    title: str
    price: Decimal
    stock: int
    description: str
    attributes: dict[str, str]


KIT = Listing(
    "MLB4000000001",
    "Kit de coleta de solo para análise de microbioma",
    Decimal("189.90"),
    42,
    "Três tubos com conservante, espátula e luvas. Preserva a amostra por 30 dias, sem gelo.",
    {"Marca": "Exemplo", "Tubos por kit": "3", "Validade": "18 meses"},
)
PIPETTE = Listing(
    "MLB4000000002",
    "Micropipeta monocanal de 20 a 200 µL",
    Decimal("349.00"),
    12,
    "Volume ajustável, autoclavável, com certificado de calibração. Usa ponteiras universais.",
    {"Marca": "Exemplo", "Volume": "20 a 200 µL", "Garantia": "12 meses"},
)
TUBES = Listing(
    "MLB4000000003",
    "Microtubos de 1,5 mL, pacote com 500",
    Decimal("79.90"),
    230,
    "Polipropileno graduado, livre de DNase e RNase, com tampa de trava.",
    {"Marca": "Exemplo", "Capacidade": "1,5 mL", "Unidades": "500"},
)
LISTINGS = {listing.id: listing for listing in (KIT, PIPETTE, TUBES)}
