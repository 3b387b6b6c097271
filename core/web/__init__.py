"""What every request passes through, and what routes share."""
