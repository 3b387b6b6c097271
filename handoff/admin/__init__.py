from handoff.admin import integrations, sessions

__all__ = ["integrations", "sessions"]
