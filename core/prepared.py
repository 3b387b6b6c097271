"""Prepared statements on PostgreSQL, for the SQL that asks for them and no other.

Django's `server_side_binding` would prepare all of it. But a search or a report needs a plan made
for its own values, and a bulk write can have more of them than the server binds.
"""

from typing import Any, Self

import psycopg
from psycopg.pq import TransactionStatus

RUNS_BEFORE_PREPARING = 2


class Statement(str):
    """SQL that runs often, and whose best plan is the same whatever its values."""


class Cursor(psycopg.Cursor[Any]):
    """Django's `cursor_factory`. Other SQL has its values written in, as by Django's own."""

    def execute(self, query: Any, params: Any = None, **options: Any) -> Self:
        if isinstance(query, Statement):
            return self._execute_prepared(query, params)
        if params is not None:
            query = psycopg.ClientCursor(self.connection).mogrify(query, params)
        return super().execute(query)

    def _execute_prepared(self, query: Any, params: Any) -> Self:
        # Only meanwhile: with a threshold, psycopg keeps the text of each query, an upload's too.
        self.connection.prepare_threshold = RUNS_BEFORE_PREPARING
        try:
            return super().execute(query, params)
        except psycopg.errors.FeatureNotSupported:
            # A migration has changed a column's type. A transaction's rollback drops the plan.
            if self.connection.info.transaction_status != TransactionStatus.IDLE:
                raise
            super().execute("DEALLOCATE ALL")
            return super().execute(query, params)
        finally:
            self.connection.prepare_threshold = None
