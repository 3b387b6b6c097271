"""A turn: the agents answer what the customer wrote, and code decides what follows."""
