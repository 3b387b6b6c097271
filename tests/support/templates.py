"""Message templates as Meta lists them."""

from conversations.models import Number, Template

BODY = {"type": "BODY", "text": "Olá, {{1}}! Seu orçamento de {{2}} está pronto."}
FOLLOW_UP = [
    {"type": "HEADER", "format": "TEXT", "text": "Pedido {{1}}"},
    BODY,
    {"type": "FOOTER", "text": "Responda para continuar"},
    {"type": "BUTTONS", "buttons": [{"type": "QUICK_REPLY", "text": "Continuar"}]},
]
WITH_IMAGE = [{"type": "HEADER", "format": "IMAGE"}, BODY]
VALUES = {"header.1": "4821", "body.1": "Marina", "body.2": "banner"}
RENDERED = (
    "Pedido 4821\n\nOlá, Marina! Seu orçamento de banner está pronto.\n\nResponda para continuar"
)


def listed(name="retorno", components=FOLLOW_UP, status="APPROVED"):
    return {"name": name, "language": "pt_BR", "status": status, "components": components}


def stored(*args, **kwargs):
    number = Number.objects.get(instance="principal")
    return Template.objects.create(number=number, **listed(*args, **kwargs))
