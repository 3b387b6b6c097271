"""How each of the company's numbers is doing."""
