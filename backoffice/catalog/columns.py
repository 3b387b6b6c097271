"""The spreadsheet's columns, and the headers that people give them."""

import re

from core.text import fold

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
}
_SYNONYMS = {
    "code": ["cod", "codigo do servico", "service code", "sku"],
    "name": ["servico", "servicos", "nome do servico", "produto", "service", "service name"],
    "description": ["descricao do servico"],
    "price": ["precos", "valor", "preco r", "valor r", "preco unitario", "valor unitario"],
    "turnaround": ["prazo de entrega", "lead time"],
    "aliases": ["sinonimos", "apelidos", "other names"],
    "questions": ["pergunta", "parametros", "parameters"],
    "active": ["ativa"],
}
_FIELDS = {
    header: field
    for field, synonyms in _SYNONYMS.items()
    for header in (field, fold(HEADERS[field]), *synonyms)
}


def field_of(header: str) -> str | None:
    return _FIELDS.get(" ".join(re.findall(r"[a-z0-9]+", fold(header))))
