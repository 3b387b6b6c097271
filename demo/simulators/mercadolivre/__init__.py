"""Mercado Livre's API for one seller, and what one buyer does in that seller's store."""
