"""The inbox's routes."""
