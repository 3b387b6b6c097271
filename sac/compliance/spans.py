"""What the check reports."""

from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _


class Rule(models.TextChoices):
    PROFANITY = "profanity", _("Offensive language")
    URL = "url", _("Link or website")
    EMAIL = "email", _("E-mail address")
    CPF = "cpf", _("CPF")
    CNPJ = "cnpj", _("CNPJ")
    PHONE = "phone", _("Phone number")
    SOCIAL = "social", _("Social network or messenger")
    PAYMENT = "payment", _("Payment outside Mercado Livre")
    ELSEWHERE = "elsewhere", _("Invitation to talk or buy elsewhere")


class Span(NamedTuple):
    """`text[start:end]` breaks `rule`."""

    start: int
    end: int
    rule: Rule
