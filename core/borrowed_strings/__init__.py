"""Other projects' interface strings, listed so that our catalog translates them."""
