from agents.models.catalog import Article, Parameter, RegistrationField, Service
from agents.models.traces import Trace

__all__ = ["Article", "Parameter", "RegistrationField", "Service", "Trace"]
