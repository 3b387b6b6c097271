from demo.simulators.whatsapp.models import Bubble, Phone

__all__ = ["Bubble", "Phone"]
