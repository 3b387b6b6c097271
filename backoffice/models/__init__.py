from backoffice.models.evaluation import Case, Run, Trial

__all__ = ["Case", "Run", "Trial"]
