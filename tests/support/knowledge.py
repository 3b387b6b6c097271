from io import BytesIO

from agents.knowledge import storing


def teach(content, name="manual.md", *, internal=False):
    """Puts a document in use, from its text or its bytes."""
    file = BytesIO(content.encode() if isinstance(content, str) else content)
    document = storing.store(name, file, internal=internal)
    document.save()
    storing.read(document)
    storing.publish([document])
    document.refresh_from_db()
    return document
