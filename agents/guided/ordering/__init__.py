"""The guided engine's way from an item to a quote."""
