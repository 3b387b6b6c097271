"""What the company knows: its documents, and the search over them."""
