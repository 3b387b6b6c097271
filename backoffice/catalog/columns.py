"""The spreadsheet's columns, and the headers that people give them."""

from backoffice.tables.sheets import Limits
from backoffice.tables.table import Layout

# By field. The file is the same whatever the language of the interface.
HEADERS = {
    "code": "Código",
    "name": "Nome",
    "description": "Descrição",
    "price": "Preço",
    "turnaround": "Prazo",
    "aliases": "Outros nomes",
    "questions": "Perguntas",
    "active": "Ativo",
    "category": "Categoria",
    "unit": "Unidade",
    "per": "Quantidade por preço",
    "step": "Múltiplo",
    "tiers": "Faixas de preço",
    "amount": "Valor para orçamentos",
}
EXTRA_MARK = "Extra: "  # before any header, it makes an extra column
_SYNONYMS = {
    "code": ["cod", "codigo do servico", "codigo do produto", "service code", "sku"],
    "name": [
        "servico",
        "servicos",
        "nome do servico",
        "produto",
        "produtos",
        "nome do produto",
        "product",
        "service",
        "service name",
    ],
    "description": ["descricao do servico", "descricao do produto"],
    "price": ["precos", "valor", "preco r", "valor r", "preco unitario", "valor unitario"],
    "turnaround": ["prazo de entrega", "lead time"],
    "aliases": ["sinonimos", "apelidos", "other names"],
    "questions": ["pergunta", "parametros", "parameters"],
    "active": ["ativa"],
    "category": ["categorias"],
    "step": ["multiplos", "multiplo de venda"],
}
LAYOUT = Layout(
    HEADERS,
    _SYNONYMS,
    keys=("name", "code"),
    title="Catálogo",
    limits=Limits(megabytes=15, rows=110_000),
    guide="Como preencher",
)
