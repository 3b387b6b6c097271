"""Questions to the company's own systems, which show a customer only what is theirs."""
