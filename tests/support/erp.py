"""A company's order system, on the providers' loopback server."""

from agents.models.lookups import Lookup

TOKEN = "erp-secret-token"


def order_lookup(providers, **changes):
    """The values of a valid lookup, whose orders are at `/erp/pedidos/<number>`."""
    return {
        "code": "PEDIDO",
        "description": "Situação de um pedido.",
        "url": f"{providers.url}/erp/pedidos/{{numero}}",
        "headers": f"Authorization: Bearer {TOKEN}",
        "parameters": [{"key": "numero", "description": "O número do pedido"}],
        "show": ["status", "entrega.previsao"],
        "owner": "cliente.telefone",
    } | changes


def create_lookup(providers, **changes):
    return Lookup.objects.create(**order_lookup(providers, **changes))


def order(phone, status="A caminho"):
    return {
        "status": status,
        "entrega": {"previsao": "sexta-feira"},
        "custo": "margem-oculta",
        "cliente": {"telefone": phone},
    }


def serve(providers, body, status=200, **headers):
    providers.on("GET", "/erp/.*", (status, body, headers))
