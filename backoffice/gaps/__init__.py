"""Questions that the company's knowledge did not answer, and the articles that close them."""
