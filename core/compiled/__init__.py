"""The queries that every message runs, turned into SQL once and not on each call.

Django spends far longer building a small query than the database spends answering it. All but the
path from a webhook to its reply, and the inbox's poll, uses the ORM as usual.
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
