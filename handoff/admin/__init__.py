from handoff.admin import drafts, integrations, sessions, team

__all__ = ["drafts", "integrations", "sessions", "team"]
