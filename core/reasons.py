from django.db import models
from django.utils.translation import gettext_lazy as _


class HandoffReason(models.TextChoices):
    LARGE_COMPANY = "empresa_grande", _("Large company")
    COMPLAINT = "reclamacao", _("Complaint")
    CANCELLATION = "cancelamento", _("Cancellation")
    AFTER_SALES = "pos_venda", _("After-sales")
    REFUSES_TEXT = "recusa_texto", _("Will not write in text")
    UNCERTAINTY = "incerteza", _("The bot was unsure")
    CUSTOMER_REQUEST = "pedido_cliente", _("Asked for a person")
    INVALID_OUTPUT = "llm_invalid_json", _("Unusable model output")
    MODEL_TIMEOUT = "llm_timeout", _("The model was too slow")
    API_FAILURE = "api_failure", _("An outside service failed")
    EXTERNAL_KIT = "kit_externo", _("External kit")
    TIMEOUT = "timeout", _("Timed out")
