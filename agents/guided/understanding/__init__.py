"""What the guided engine makes of a customer's words."""
