"""The company's people and programs, who use the product over HTTP."""
