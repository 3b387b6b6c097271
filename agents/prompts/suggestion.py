"""The request for a reply that an operator reads, edits and perhaps sends."""

from collections.abc import Sequence

from agents.briefing import Excerpt, Facts, Line
from agents.profile import Profile
from agents.prompts import catalog, features, findings
from agents.prompts.markup import fingerprint, render
from agents.prompts.situation import known
from agents.prompts.stable import describe_company
from agents.prompts.summary import transcript

MAX_KNOWLEDGE = 12_000


def build_suggestion_messages(
    profile: Profile, facts: Facts, history: Sequence[Line], found: Sequence[Excerpt] = ()
) -> list[dict[str, str]]:
    lines = [
        *known(facts, registration=False),
        f"Campos do cadastro já informados: {', '.join(_given(profile, facts)) or 'nenhum'}.",
        *catalog.matches(profile, facts),
        *findings.passages(found),
        "Conversa:",
        *transcript(history),
        "Escreva a próxima mensagem do atendente.",
    ]
    return [
        {"role": "system", "content": _system_prompt(profile)},
        {"role": "user", "content": "\n".join(lines)},
    ]


def suggestion_version(profile: Profile) -> str:
    return fingerprint(_system_prompt(profile))


def _given(profile: Profile, facts: Facts) -> list[str]:
    return [field.label for field in profile.fields if facts.cadastral_data.get(field.key)]


def _system_prompt(profile: Profile) -> str:
    sections = [render("suggestion", company=profile.company.name), describe_company(profile)]
    if profile.adjustments:
        listed = "\n".join(map(features.describe_adjustment, profile.adjustments))
        sections.append(f"## Descontos e acréscimos\n{listed}")
    room = MAX_KNOWLEDGE
    for article in profile.knowledge:  # whole or not at all: half a policy misleads
        if len(article.content) <= room:
            room -= len(article.content)
            sections.append(f"{article.title}\n<documento>{article.content}</documento>")
    return "\n\n".join(sections)
