"""A session's life: opening, handing off, linking and ending."""
