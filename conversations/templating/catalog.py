from django.db.models import QuerySet

from conversations.models import Number, Template

# It asks for an answer, since only the customer's message opens the window again.
SUGGESTED_FOLLOW_UP = (
    "Olá, {{1}}! Temos um retorno sobre a sua solicitação de {{2}}. "
    "Responda a esta mensagem para continuarmos o atendimento."
)


def approved_templates(number: Number) -> QuerySet[Template]:
    return Template.objects.filter(number=number, status="APPROVED")


def has_approved_template(number: Number) -> bool:
    return approved_templates(number).exists()
