from demo.simulators.mercadolivre.models import Complaint, Credential, Inquiry, Note, Purchase
from demo.simulators.mishaps import Mishap
from demo.simulators.whatsapp.models import Bubble, Media, Phone

__all__ = [
    "Bubble",
    "Complaint",
    "Credential",
    "Inquiry",
    "Media",
    "Mishap",
    "Note",
    "Phone",
    "Purchase",
]
