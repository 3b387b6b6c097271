import psycopg
import pytest
from django.db import connection


def test_new_connections_to_a_migrated_database_compile_no_query(db):
    if connection.vendor != "postgresql":
        pytest.skip("Only PostgreSQL compiles queries")
    with psycopg.connect(**connection.get_connection_params()) as fresh:
        assert fresh.execute("SHOW jit").fetchone() == ("off",)
