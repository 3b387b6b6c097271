from handoff.admin import integrations

__all__ = ["integrations"]
