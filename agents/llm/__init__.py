"""Calls to the model provider, and their record."""
