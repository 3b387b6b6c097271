"""The catalog, however large: finding its items, and keeping their prices consistent."""

from agents.catalog.narrowing import narrowed, search, service_named

__all__ = ["narrowed", "search", "service_named"]
