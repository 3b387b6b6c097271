"""What was found for one turn: passages, articles, searches and lookups. All of it is data."""

from collections.abc import Iterable, Iterator

from agents.briefing import Briefing, Excerpt
from agents.lookups.running import Outcome
from agents.prompts import catalog
from agents.prompts.markup import MAX_DATA, data, inert, quote


def describe_findings(briefing: Briefing) -> Iterator[str]:
    yield from catalog.matches(briefing.profile, briefing.facts)
    yield from passages(briefing.passages)
    if briefing.profile.has_documents and not briefing.passages:
        yield "Nenhum trecho dos documentos corresponde à conversa."
    for article in briefing.knowledge:
        yield f"Documento {article.code}, já carregado (não o peça de novo): {article.title}"
        yield f"<documento>{article.content}</documento>"
    for search in briefing.searches:
        result = "o que ela achou está acima" if search.found else "nada foi encontrado"
        yield f"Busca já feita por {quote('dados', search.query)}: {result}."
    if briefing.searches:
        yield "Se nada acima responde, não improvise: diga que não sabe ou chame uma pessoa."
    for lookup in briefing.lookups:
        yield f"Consulta {lookup.code} já feita, com {data(lookup.arguments)}:"
        yield quote("dados", lookup.text, MAX_DATA)
        if lookup.outcome == Outcome.FAILED:
            yield 'A consulta falhou: não a repita, e chame uma pessoa, com "pos_venda" se couber.'
    if 0 < briefing.context_requests >= briefing.profile.company.context_requests:
        yield "Não use mais s=99 nesta mensagem."


def passages(found: Iterable[Excerpt]) -> Iterator[str]:
    for position, passage in enumerate(found):
        if not position:
            yield "Trechos dos documentos da empresa:"
        yield f"<documento>{inert(f'[{passage.title[:100]}] {passage.text}', MAX_DATA)}</documento>"
