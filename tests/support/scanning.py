"""Finds a text wherever it is stored, knowing nothing of the models."""

from django.conf import settings
from django.db import connection


def holders(*texts):
    """Every table, search indexes included, that holds one of these, and "media" if a file does."""
    files = [path.read_bytes() for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()]
    contents = {"media": str(files)}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            cells = (cell for row in cursor.fetchall() for cell in row)
            contents[table] = str([bytes(c) if isinstance(c, memoryview) else c for c in cells])
    return {
        place
        for place, content in contents.items()
        if any(text.lower() in content.lower() for text in texts)
    }
