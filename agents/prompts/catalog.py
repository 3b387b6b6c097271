"""The catalog in a prompt: whole in the prefix or, if large, a few items with each turn."""

from collections.abc import Iterator

from agents.briefing import Facts
from agents.pricing import quantity_text
from agents.profile import Profile, Service
from agents.prompts.markup import clip, inert, to_json

# In characters.
CATEGORIES_ROOM = 1000
MATCHES_ROOM = 3000
MAX_DETAIL = 400


def describe_catalog(profile: Profile) -> str:
    if not profile.large_catalog:
        return "\n".join(map(_described, profile.services)) or "Nenhum serviço cadastrado."
    text = (
        f"São muitos {profile.company.item_word}s: a cada mensagem você vê só os mais próximos da "
        "conversa, e há outros."
    )
    categories = clip("; ".join(profile.categories), CATEGORIES_ROOM)
    return f"{text} Categorias: {categories}." if categories else text


def matches(profile: Profile, facts: Facts) -> Iterator[str]:
    """The session's own items always, and the best of the others while there is room."""
    if not profile.large_catalog:
        return
    own, room = {item["servico"] for item in facts.all_items}, MATCHES_ROOM
    shown: list[str] = []
    for service in profile.services:
        text = _described(service, MAX_DETAIL)
        if service.code in own or len(text) <= room or not shown:
            room -= len(text)
            shown.append(inert(text, len(text)))
    yield "Do catálogo, os itens mais próximos da conversa:"
    yield "<dados>{}</dados>".format("\n".join(shown)) if shown else "nenhum."


def _described(service: Service, limit: int | None = None) -> str:
    pricing = service.pricing
    in_steps = pricing and pricing.step != 1
    details = [
        ("Categoria", service.category),
        ("Descrição", clip(service.description, limit) if limit else service.description),
        ("Também chamado de", ", ".join(service.aliases)),
        ("Preço", service.price or "não informado"),
        (
            "Quantidade",
            f"múltiplos de {quantity_text(pricing.step)}" if pricing and in_steps else "",
        ),
        ("Prazo", service.turnaround or "não informado"),
        *service.extras,
    ]
    lines = [f"- {service.name} (código {to_json(service.code)})"]
    lines += [f"  {label}: {value}" for label, value in details if value]
    for parameter in service.parameters:
        choices = f" Opções: {'; '.join(parameter.choices)}." if parameter.choices else ""
        lines.append(f"  Parâmetro {to_json(parameter.key)}: {parameter.question}{choices}")
    return "\n".join(lines)
