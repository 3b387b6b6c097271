"""The guided engine: plays the three agents from the company's data, with no model."""

from agents.guided.engine import respond

__all__ = ["respond"]
