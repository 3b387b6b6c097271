"""Fixed texts that answer nothing: a place in the queue, a nudge, a request for a rating.

They leave through the ordinary outbox, but move no clock, stay out of what the agents read, and
fail in silence.
"""
