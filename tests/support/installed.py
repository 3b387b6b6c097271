"""Tries an installed Balcão: `python -m tests.support.installed ENVIRONMENT [WHEEL]`."""

import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from zipfile import ZipFile

from tests.support.product import Product

ROOT = Path(__file__).resolve().parents[2]
PAGES = ("/inbox/", "/admin/", "/demo/")


def check_contents(wheel):
    """The wheel holds the packages' files as git sees them, and no others."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    packages = project["tool"]["importlinter"]["root_packages"]
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    listed = subprocess.check_output([*command, *packages, "templates"], cwd=ROOT, text=True)
    expected = {name for name in listed.split("\0") if (ROOT / name).is_file()}
    with ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert held == expected, f"Missing: {expected - held}. Stray: {held - expected}."
    print(f"The wheel holds the {len(held)} files of the packages.")


def check_demo(environment):
    with tempfile.TemporaryDirectory() as folder, Product(folder) as demo:
        demo.command = [str(Path(environment, "bin", "balcao").absolute())]
        demo.env.pop("PYTHONPATH", None)
        demo.start_demo()
        login = demo.http.get("/inbox/", follow_redirects=True)
        assert "Senha" in login.text, "The login page is not in Portuguese."
        form = {"username": "admin", "password": "balcao-demo"}
        form["csrfmiddlewaretoken"] = demo.http.cookies["csrftoken"]
        assert demo.http.post(login.url, data=form).status_code == 302, "Could not sign in."
        assets = set()
        for path in PAGES:
            page = demo.http.get(path, follow_redirects=True)
            assert page.status_code == 200, f"{path}: {page.status_code}\n{demo.logs()}"
            assert page.url.path.startswith(path), f"{path} led to {page.url}"
            assets.update(re.findall(r'(?:href|src)="(/static/[^"#]+)', page.text))
        assert assets, "No page links a static file."
        for path in assets:
            assert demo.http.get(path).status_code == 200, path
        print(f"The demo served {len(PAGES)} pages and their {len(assets)} static files.")


def check_production_imports(environment):
    """The demo needs neither Redis nor PostgreSQL, and test tools can hide a missing dependency."""
    imports = "import kombu.transport.redis, psycopg_pool"
    subprocess.run([Path(environment, "bin", "python"), "-c", imports], check=True)


if __name__ == "__main__":
    for wheel in sys.argv[2:]:
        check_contents(wheel)
    check_production_imports(sys.argv[1])
    check_demo(sys.argv[1])
