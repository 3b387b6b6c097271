"""What the editor says of each agent. The examples are Portuguese, as prompts are."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from agents.models import Instructions

Agent = Instructions.Agent


class Guide(NamedTuple):
    job: StrOrPromise
    example: str


GUIDES = {
    Agent.TRIAGEM: Guide(
        _("Greets the customer and finds out what they want."),
        "Apresente-se como assistente virtual e não use emojis.",
    ),
    Agent.QUALIFICACAO: Guide(
        _("Finds the right service and asks for its details."),
        "Faça uma pergunta por vez e explique os termos técnicos.",
    ),
    Agent.COLETA: Guide(
        _("Collects the registration and asks the customer to confirm it."),
        "Ao pedir o CPF ou CNPJ, explique que é para a nota fiscal.",
    ),
    Agent.QUESTION: Guide(
        _("Answers the public questions on your listings."),
        "Termine com o nome da loja.",
    ),
    Agent.POST_SALE: Guide(
        _("Drafts replies to buyers, which a person reviews."),
        "Agradeça a compra na primeira resposta.",
    ),
    Agent.CLAIM: Guide(
        _("Advises the supervisor on claims, and never acts."),
        "Peça uma foto do produto antes de recomendar a devolução.",
    ),
}
CHANNELS = {
    "WhatsApp": (Agent.TRIAGEM, Agent.QUALIFICACAO, Agent.COLETA),
    "Mercado Livre": (Agent.QUESTION, Agent.POST_SALE, Agent.CLAIM),
}
