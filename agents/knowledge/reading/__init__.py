"""Turns a company's file into passages. Nothing here touches the database or the settings."""

from agents.knowledge.reading.document import SUFFIXES, Document, read_document
from agents.knowledge.reading.limits import MAX_BYTES, MAX_PAGES
from agents.knowledge.reading.passages import Passage

__all__ = ["MAX_BYTES", "MAX_PAGES", "SUFFIXES", "Document", "Passage", "read_document"]
