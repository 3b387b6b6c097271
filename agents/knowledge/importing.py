"""Files and folders put in use together, or not at all."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from django.db import transaction
from django.utils.translation import gettext as _

from agents.knowledge import storing
from agents.knowledge.reading import SUFFIXES, limits
from agents.models.knowledge import Document
from core import audit, disk
from core.errors import Invalid, Refusal
from core.text import fold


@dataclass
class Listing:
    files: list[Path] = field(default_factory=list)
    skipped: list[Path] = field(default_factory=list)  # in a folder, and of a kind that is not read


def list_files(paths: Iterable[Path]) -> Listing:
    """Folders are searched to any depth, leaving out hidden files and Word's lock files."""
    listing = Listing()
    for path in paths:
        if not path.is_dir():
            listing.files.append(path)
            continue
        # A browser saves a page's frames and scripts in a folder beside it.
        pages = [page.stem for page in path.rglob("*.htm*")]
        of_pages = {f"{page}_{ending}" for page in pages for ending in ("files", "arquivos")}
        for file in sorted(path.rglob("*")):
            *folders, name = file.relative_to(path).parts
            aside = any(part.startswith(".") or part in of_pages for part in folders)
            if file.is_file() and not (aside or name.startswith((".", "~$"))):
                (listing.files if file.suffix.lower() in SUFFIXES else listing.skipped).append(file)
    listing.files = list({file.resolve(): file for file in listing.files}.values())
    return listing


def import_files(files: Sequence[Path], *, internal: bool) -> list[Document]:
    """Raises `Invalid`, whose detail has a line for each file that was refused."""
    _require_distinct_names(files)
    documents: list[Document] = []
    problems = []
    try:
        for path in files:
            try:
                documents.append(_store(path, internal))
                storing.read(documents[-1])
            except OSError as error:
                unread = f"{_('Cannot read it')} ({error.strerror})."
                problems.append(f"{path}: {disk.refusal() if disk.ran_out(error) else unread}")
            except Refusal as refusal:
                problems.append(f"{path}: {refusal.detail}")
        if problems:
            raise Invalid("refused", "\n".join(problems))
        with transaction.atomic():
            storing.publish(documents)
            for each in documents:
                audit.record("DOCUMENT_ADDED", actor=None, external_id=each.pk, text=each.name)
    except BaseException:
        storing.discard(Document.objects.filter(pk__in=[each.pk for each in documents]))
        raise
    finally:  # rather than leave it to a server, which may not be running
        unused = Document.objects.filter(status=Document.Status.DISCARDED)
        for key in list(unused.values_list("pk", flat=True)):
            storing.purge(key)
    return documents


def _store(path: Path, internal: bool) -> Document:
    limits.check_size(path.stat().st_size)  # before it is copied
    with path.open("rb") as file:
        document = storing.store(path.name, file, internal=internal)
    # Forgetting an option must not show customers what was kept from them.
    in_use = Document.objects.filter(key=document.key, status=Document.Status.READY)
    document.internal |= in_use.filter(internal=True).exists()
    document.save()
    return document


def _require_distinct_names(files: Sequence[Path]) -> None:
    if not files:
        raise Invalid("no_files", _("No PDF, DOCX, Markdown, text or HTML file was found."))
    seen: dict[str, Path] = {}
    for path in files:
        if (other := seen.setdefault(fold(path.name), path)) is not path:
            detail = _("%(one)s and %(other)s have the same name. Rename one of them.")
            raise Invalid("same_name", detail % {"one": other, "other": path})
