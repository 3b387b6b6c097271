"""A small fictitious company."""

import factory

from agents.models import Article, Parameter, RegistrationField, Service
from conversations.models import Number
from core.models import Company, User

PASSWORD = "a-long-test-password"
REGISTRATION = {
    "nome": "Pessoa Exemplo",
    "email": "pessoa@example.com",
    "telefone": "+5511988887777",
    "cpf_cnpj": "529.982.247-25",
    "instituicao": "Empresa Exemplo",
    "cep": "01001-000",
    "endereco": "Praça da Sé, 1",
    "cidade": "São Paulo",
    "descricao_solicitacao": "Banner para uma feira",
}
_FIELDS = [
    ("nome", "text", "Nome"),
    ("email", "email", "E-mail"),
    ("telefone", "phone", "Telefone"),
    ("cpf_cnpj", "cpf_cnpj", "CPF ou CNPJ"),
    ("instituicao", "text", "Instituição"),
    ("cep", "cep", "CEP"),
    ("endereco", "text", "Endereço"),
    ("cidade", "text", "Cidade"),
    ("descricao_solicitacao", "text", "Solicitação"),
]


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence("operator{}".format)
    password = factory.django.Password(PASSWORD)


def create_company(providers_url):
    banner = Service.objects.create(code="Banner", name="Banner em lona", price="R$ 80,00 por m²")
    cards = Service.objects.create(code="Cartao", name="Cartão de visita", position=1)
    Parameter.objects.bulk_create(
        [
            Parameter(service=banner, key="tamanho", question="Qual é o tamanho?"),
            Parameter(
                service=cards, key="papel", question="Qual papel?", choices=["fosco", "kraft"]
            ),
            Parameter(service=cards, key="quantidade", question="Quantos cartões?"),
        ]
    )
    RegistrationField.objects.bulk_create(
        RegistrationField(
            key=key,
            type=kind,
            label=label,
            question=f"Informe: {label}",
            per_request=key == "descricao_solicitacao",
        )
        for key, kind, label in _FIELDS
    )
    Article.objects.bulk_create(
        [
            Article(code="COMPANY_INFO", title="Onde ficamos", content="Rua dos Ipês, 10."),
            Article(code="FILES", title="Arquivos", content="Envie em PDF."),
            Article(code="PAYMENT", title="Pagamento", content="Pix ou boleto."),
            Article(code="OLD_SALE", title="Promoção", content="Acabou.", active=False),
        ]
    )
    Number.objects.create(
        instance="principal",
        api_url=f"{providers_url}/graph",
        phone_number_id="1000",
        access_token="test-access-token",
        app_secret="test-app-secret",
        verify_token="test-verify-token",
    )
    set_policy(name="Gráfica Exemplo", segments=["VAREJO", "EVENTOS"], burst_seconds=0)
    return Company.current()


def set_policy(**values):
    company = Company.current()
    for name, value in values.items():
        setattr(company, name, value)
    company.save()
