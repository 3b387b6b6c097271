"""The queries that every message runs, turned into SQL once and not on each call.

Django spends far longer building a small query than the database spends answering it. This is for
the path from a webhook to its reply, and for the inbox's poll. Use the plain ORM elsewhere.
"""

from core.compiled.instances import insert, insert_unless_stored, save
from core.compiled.querysets import Update, exists, first, get, rows, update

__all__ = [
    "Update",
    "exists",
    "first",
    "get",
    "insert",
    "insert_unless_stored",
    "rows",
    "save",
    "update",
]
