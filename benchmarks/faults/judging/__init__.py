"""What is counted, and by whom: the providers and the database, never the product."""
