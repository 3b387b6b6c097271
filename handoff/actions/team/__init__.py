"""Sharing conversations out among the team."""
