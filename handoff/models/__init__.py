from handoff.models.desk import CannedReply, Note
from handoff.models.integrations import EGestor, HubSpot, ViaCep, WebhookEndpoint, signing_key

__all__ = ["CannedReply", "EGestor", "HubSpot", "Note", "ViaCep", "WebhookEndpoint", "signing_key"]
