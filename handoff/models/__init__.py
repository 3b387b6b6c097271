from handoff.models.availability import Availability
from handoff.models.customers import CustomerNote
from handoff.models.desk import CannedReply, Note
from handoff.models.inbox import Look, Mention, SavedFilter
from handoff.models.integrations import EGestor, HubSpot, ViaCep, WebhookEndpoint, signing_key
from handoff.models.sales import LeadValidation, SalesLease, SalesRecord

__all__ = [
    "Availability",
    "CannedReply",
    "CustomerNote",
    "EGestor",
    "HubSpot",
    "LeadValidation",
    "Look",
    "Mention",
    "Note",
    "SalesLease",
    "SalesRecord",
    "SavedFilter",
    "ViaCep",
    "WebhookEndpoint",
    "signing_key",
]
