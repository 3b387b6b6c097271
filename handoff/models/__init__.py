from handoff.models.desk import CannedReply, Note
from handoff.models.integrations import EGestor, HubSpot, ViaCep, WebhookEndpoint, signing_key
from handoff.models.sales import LeadValidation, SalesLease, SalesRecord

__all__ = [
    "CannedReply",
    "EGestor",
    "HubSpot",
    "LeadValidation",
    "Note",
    "SalesLease",
    "SalesRecord",
    "ViaCep",
    "WebhookEndpoint",
    "signing_key",
]
