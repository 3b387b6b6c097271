from backoffice.evaluation import jobs as evaluation_jobs
from backoffice.privacy import retention

__all__ = ["evaluation_jobs", "retention"]  # they register on import
