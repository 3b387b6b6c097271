from handoff.admin import canned, drafts, integrations, sales, sessions, team

__all__ = ["canned", "drafts", "integrations", "sales", "sessions", "team"]
