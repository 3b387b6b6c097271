from handoff.admin import drafts, integrations, sessions

__all__ = ["drafts", "integrations", "sessions"]
