"""A PDF only places letters on pages. This package finds the document in them."""
