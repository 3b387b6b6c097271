"""A supervisor who keeps replacing the company's manual, by command and in the admin."""

import subprocess
from pathlib import Path

import httpx2

from tests.support.product import Product

CLAUSES = 250  # more than the product stores in one batch
FILE = "manual.md"


class Librarian:
    def __init__(self, product: Product, username: str, password: str) -> None:
        self._product, self._edition = product, 0
        self._credentials = {"username": username, "password": password}
        self._http = httpx2.Client(base_url=product.url, timeout=30, trust_env=False)
        self.last_upload = 0  # the edition that the admin last accepted

    def start_import(self) -> subprocess.Popen[bytes]:
        command = [*self._product.command, "import_knowledge", self.next_edition()]
        quiet = subprocess.DEVNULL
        return subprocess.Popen(command, env=self._product.env, stdout=quiet, stderr=quiet)

    def sign_in(self) -> None:
        self._http.get("/admin/login/")
        if not self._submit("/admin/login/", self._credentials):
            raise RuntimeError("Could not sign in.")

    def upload(self) -> bool:
        files = {"files": (FILE, self.next_edition().read_bytes())}
        if accepted := self._submit("/admin/agents/document/add/", {"internal": "False"}, files):
            self.last_upload = self._edition
        return accepted

    def _submit(
        self, path: str, form: dict[str, str], files: dict[str, tuple[str, bytes]] | None = None
    ) -> bool:
        form = {**form, "csrfmiddlewaretoken": self._http.cookies["csrftoken"]}
        try:
            return self._http.post(path, data=form, files=files).status_code == 302
        except httpx2.TransportError:
            return False

    def next_edition(self) -> Path:
        self._edition += 1
        clauses = [
            f"## Assunto {number}\n\nCláusula {number} da edição {self._edition}: "
            f"vale para {'a garantia' if number % 50 == 0 else 'o acabamento'} dos impressos."
            for number in range(1, CLAUSES + 1)
        ]
        path = Path(self._product.folder, FILE)
        path.write_text("\n\n".join(["# Manual", *clauses]), encoding="utf-8")
        return path
