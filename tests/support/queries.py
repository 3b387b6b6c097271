from contextlib import contextmanager

from django.db import connection


@contextmanager
def recorded_queries():
    """The SQL that runs meanwhile. Django's own log has no text for a prepared statement."""
    queries = []

    def record(execute, sql, *arguments):
        queries.append(sql)
        return execute(sql, *arguments)

    with connection.execute_wrapper(record):
        yield queries
