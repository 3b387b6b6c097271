"""An operator's work on a quote: working it out, and putting it on paper."""
