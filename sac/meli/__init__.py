"""Mercado Livre's API: tokens, calls, and its resources read into our own shapes."""
