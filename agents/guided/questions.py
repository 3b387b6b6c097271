"""Answers that come straight from the company's data."""

from collections.abc import Sequence
from itertools import groupby

from agents.briefing import Briefing
from agents.guided.menus import PAGE
from agents.guided.understanding.language import says, without
from agents.guided.understanding.matching import hinted, keywords, named, same_word, service_names
from agents.knowledge.question import terms_of
from agents.profile import Article, Profile, Service
from core.hours import WEEKDAYS, WEEKDAYS_PT

PRICE = r"precos?|valor(?:es)?|custa|custam|custo|cobram?|quanto (?:e|fica|sai|ta|esta)"
TURNAROUND = r"prazos?|demoram?|quanto tempo|quantos dias|fica pronto"
DETAILS = r"o que e|como funciona|como e|detalhes|explica\w*"
_HOURS = (
    r"horarios? de (?:atendimento|funcionamento)|^horarios?$|qua(?:l|is) (?:\w+ ){0,2}horarios?"
    r"|que horas|abrem?|abertos?|fecham?|expediente"
    r"|(?:atendem?|funcionam?) (?:\w+ )?(?:hoje|amanha|sabados?|domingos?|feriados?|fim de semana)"
)


def article_for(profile: Profile, text: str, *, by_hint: bool = True) -> Article | None:
    def names(article: Article) -> tuple[str, ...]:
        return (article.title, *article.aliases)

    found = named(text, profile.knowledge, names)
    if not found and by_hint:
        found = hinted(text, profile.knowledge, names)
    return found[0] if found else None


def about_services(text: str, services: Sequence[Service]) -> str:
    price, turnaround = says(PRICE, text), says(TURNAROUND, text)
    if price or turnaround:
        return "\n".join(_terms(service, price, turnaround) for service in services[:PAGE])
    return "\n".join(map(describe, services[:PAGE])) if says(DETAILS, text) else ""


def is_about_terms(text: str, services: Sequence[Service]) -> bool:
    """It asks what the catalog says of these items, and nothing more: not "prazo de troca"."""
    own = [word for s in services for name in service_names(s) for word in keywords(name)]
    rest = terms_of(without(f"{PRICE}|{TURNAROUND}|{DETAILS}|entrega|resultado|cada|total", text))
    topics = (term.word for term in rest if term.weight >= 1 and not term.word.isdigit())
    return all(any(same_word(topic, word) for word in own) for topic in topics)


def describe(service: Service) -> str:
    return f"*{service.name}*: {service.description}" if service.description else ""


def about_hours(briefing: Briefing, text: str) -> str:
    if not says(_HOURS, text):
        return ""
    company = briefing.profile.company
    week = zip(WEEKDAYS_PT, (company.business_hours.get(day) for day in WEEKDAYS), strict=True)
    lines = []
    for hours, run in groupby(week, key=lambda day: day[1]):
        first, *rest = (name.removesuffix("-feira") for name, _ in run)
        days = f"{first} {'a' if len(rest) > 1 else 'e'} {rest[-1]}" if rest else first
        if hours:
            lines.append(f"{days.capitalize()}: {hours.replace('-', ' às ').replace(',', ' e')}")
    if not lines:
        return "Atendemos todos os dias, a qualquer hora."
    return "\n".join(["Nosso horário de atendimento:", *lines])


def _terms(service: Service, price: bool, turnaround: bool) -> str:
    parts = []
    if price:
        parts.append(service.price or "o valor é informado pela equipe, no orçamento")
    if turnaround:
        known = service.turnaround
        parts.append(f"prazo de {known}" if known else "o prazo é confirmado pela equipe")
    return f"*{service.name}*: {'; '.join(parts).rstrip('.')}."
