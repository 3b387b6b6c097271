from backoffice.evaluation import jobs as evaluation_jobs

__all__ = ["evaluation_jobs"]  # they register on import
