from handoff.admin import canned, drafts, integrations, sessions, team

__all__ = ["canned", "drafts", "integrations", "sessions", "team"]
