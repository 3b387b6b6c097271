"""The simulated world outside the product, which misbehaves and keeps ledgers."""
