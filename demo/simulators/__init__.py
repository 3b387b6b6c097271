"""Stand-ins for the providers, one package each, which reach the product only over HTTP."""
