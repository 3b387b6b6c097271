"""How PostgreSQL should run this product's queries."""

from typing import Any

from django.db import connections


def turn_jit_off(using: str, **signal: Any) -> None:
    """On large tables PostgreSQL would spend seconds compiling queries that run in milliseconds.

    It is stored for our role in our database, after every `migrate`: a connection pooler would
    refuse it as an option of each connection.
    """
    database = connections[using]
    if database.vendor == "postgresql":
        with database.cursor() as cursor:
            (name,) = cursor.execute("SELECT quote_ident(current_database())").fetchone()
            cursor.execute(f"ALTER ROLE SESSION_USER IN DATABASE {name} SET jit = off")
