"""Companies for the guided engine to serve, as plain values."""

from pathlib import Path

import yaml

from agents.profile import Article, Field, Parameter, Profile, Service
from core.models import Company


def _sample():
    """Without its computed prices and its optional field."""
    data = yaml.safe_load((Path(__file__).parents[3] / "demo/company.yaml").read_text("utf-8"))
    services = (
        Service(
            **{key: value for key, value in s.items() if key != "pricing"}
            | {
                "aliases": tuple(s.get("aliases", ())),
                "parameters": tuple(
                    Parameter(p["key"], p["question"], tuple(p.get("choices", ())))
                    for p in s["parameters"]
                ),
            }
        )
        for s in data["services"]
    )
    articles = (
        Article(a["code"], a["title"], a["content"], tuple(a.get("aliases", ())))
        for a in data["knowledge"]
        if a.get("active", True)
    )
    return Profile(
        Company(name=data["company"]["name"], segments=data["segments"]),
        tuple(services),
        tuple(Field(**field) for field in data["registration"] if field.get("required", True)),
        tuple(articles),
    )


LAB = _sample()
PET_SHOP = Profile(
    Company(
        name="Pet Fictício",
        business_hours=dict.fromkeys(["mon", "tue", "wed"], "09:00-18:00") | {"sat": "09:00-12:00"},
    ),
    (
        Service("1", "Banho", price="R$ 60,00"),
        Service(
            "2",
            "Banho e tosa",
            parameters=(
                Parameter("porte", "Qual é o porte?", ("pequeno", "médio", "grande")),
                Parameter("busca", "Quer que a gente busque?", ("Sim", "Não")),
            ),
        ),
    ),
    (
        Field("tutor", "text", "Nome", "Como você se chama?"),
        Field("pet", "text", "Nome do pet", "E o seu pet?"),
        Field("zap", "phone", "Celular", "Qual é o seu celular?"),
    ),
    (),
)
NOTARY = Profile(
    Company(name="Cartório Fictício", segments=["PESSOA_FISICA", "PESSOA_JURIDICA"]),
    (
        Service("protesto", "Cancelamento de protesto"),
        *(Service(f"C{n}", f"Certidão modelo {n}") for n in range(2, 201)),
    ),
    (Field("doc", "cpf_cnpj", "Documento", "Qual é o documento?"),),
    (),
)
EMPTY = Profile(Company(), (), (), ())
