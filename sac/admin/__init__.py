from sac.admin import accounts, application, questions

__all__ = ["accounts", "application", "questions"]
