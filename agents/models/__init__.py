from agents.models.catalog import Article, Parameter, RegistrationField, Service
from agents.models.instructions import Instructions
from agents.models.traces import Trace

__all__ = ["Article", "Instructions", "Parameter", "RegistrationField", "Service", "Trace"]
