"""From a queued reply to the provider, and what became of it."""
