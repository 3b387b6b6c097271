"""The parts of the prompts' examples that come from the company's own catalog and fields."""

from agents.codes import SERVICE_INTENT
from agents.profile import Field, Profile, Service
from agents.prompts.markup import to_json

_ANY_SERVICE = Service("CODIGO_DO_SERVICO", "(nome do serviço)")
_ANY_FIELD = Field("campo", "text", "Campo", "Qual é o dado que falta?")
_SAMPLES = {
    "email": "pessoa@example.com",
    "phone": "(11) 90000-0000",
    "cpf_cnpj": "000.000.000-00",
    "cep": "00000-000",
}
_ANY_VALUE = "(o que o cliente disse)"


def example_values(profile: Profile) -> dict[str, str]:
    return _service_examples(profile) | _registration_examples(profile)


def _service_examples(profile: Profile) -> dict[str, str]:
    services = sorted(profile.services, key=lambda s: len(s.parameters) < 2) or [_ANY_SERVICE]
    service, other = services[0], services[1] if len(services) > 1 else _ANY_SERVICE
    answers = {p.key: p.choices[0] if p.choices else _ANY_VALUE for p in service.parameters}
    all_but_last = dict(list(answers.items())[:-1])
    segment = {"segment": profile.company.segments[0]} if profile.company.segments else {}
    return {
        "service": service.name,
        "other_service": other.name,
        "classified": to_json({"s": 2, **segment, "intent": SERVICE_INTENT}),
        "qualifying": to_json(
            {"s": 1, "servico": service.code, "qualification_data": all_but_last}
            if answers
            else {"s": 1}
        ),
        "parameter_question": (
            service.parameters[-1].question if answers else "Qual serviço você procura?"
        ),
        "qualified": to_json({"s": 2, "servico": service.code, "qualification_data": answers}),
        "options": to_json({"s": 5, "opcoes_apresentadas": [service.code, other.code]}),
    }


def _registration_examples(profile: Profile) -> dict[str, str]:
    fields = profile.fields or (_ANY_FIELD,)
    first, last = fields[0], fields[-1]
    corrected = next((field for field in fields if field.type in _SAMPLES), first)
    return {
        "first_label": first.label,
        "collecting": to_json({"s": 1, first.key: _sample(first)}),
        "field_question": (fields[1] if len(fields) > 1 else _ANY_FIELD).question,
        "last_label": last.label,
        "collected": to_json({"s": 2, last.key: _sample(last)}),
        "corrected_label": corrected.label,
        "corrected_value": _sample(corrected),
        "correction": to_json({"s": 3, corrected.key: _sample(corrected)}),
    }


def _sample(field: Field) -> str:
    return _SAMPLES.get(field.type, _ANY_VALUE)
