"""Amounts of money in what a model writes."""
