"""The code that the product is compared with, each in a virtual environment of its own."""

import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.speed.stack import ROOT

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "balcao-bench"


def python_with(requirements: Path) -> str:
    """An interpreter with these packages. It is kept for the next run."""
    digest = hashlib.sha256(sys.version.encode() + requirements.read_bytes()).hexdigest()
    folder = CACHE / digest[:16]
    python, finished = folder / "bin" / "python", folder / "installed"
    if not finished.exists():
        print(f"Installing {requirements} in {folder}", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", "--clear", folder], check=True)
        install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([python, *install, "-r", requirements], check=True)
        finished.touch()
    return str(python)


@contextmanager
def exported(commit: str) -> Iterator[list[str]]:
    """The command that runs that commit's `manage.py`."""
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        sys.exit(f"Cannot export {commit}: {archive.stderr.decode().strip()}")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
        yield [python_with(Path(folder, "requirements.txt")), str(Path(folder, "manage.py"))]
