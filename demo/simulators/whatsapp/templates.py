"""The account's one approved template."""

from typing import Any

from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe
from pydantic import BaseModel

from demo.simulators.whatsapp import account
from demo.simulators.whatsapp.answers import GraphError, endpoint, require_id

BODY = "Olá, {{1}}! Temos novidades sobre o seu atendimento. Podemos continuar por aqui?"
FOLLOW_UP: dict[str, Any] = {
    "id": "300000000000001",
    "name": "retomar_atendimento",
    "language": "pt_BR",
    "status": "APPROVED",
    "category": "UTILITY",
    "parameter_format": "POSITIONAL",
    "components": [{"type": "BODY", "text": BODY, "example": {"body_text": [["Maria"]]}}],
}


class Parameter(BaseModel):
    text: str


class Component(BaseModel):
    parameters: list[Parameter] = []


class Filled(BaseModel):
    name: str
    language: dict[str, str]
    components: list[Component] = []


@endpoint
@require_safe
def listing(request: HttpRequest, business_id: str) -> JsonResponse:
    require_id(business_id, account.BUSINESS_ID)
    return JsonResponse({"data": [FOLLOW_UP], "paging": {"cursors": {"before": "0", "after": "0"}}})


def text_of(filled: Filled) -> str:
    if (filled.name, filled.language.get("code")) != (FOLLOW_UP["name"], FOLLOW_UP["language"]):
        raise GraphError(132001, "Template name does not exist in the translation")
    values = [each.text for component in filled.components for each in component.parameters]
    if len(values) != 1:
        raise GraphError(132000, "Number of parameters does not match the expected number")
    return BODY.replace("{{1}}", values[0])
