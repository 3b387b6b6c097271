"""From a provider's webhook to a stored message in its session."""
