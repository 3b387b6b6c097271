"""Gets the demo ready: the company before the server starts, the conversations once it answers."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.db import connection

from agents.knowledge.importing import import_files, list_files
from agents.models.lookups import Lookup
from backoffice.company_file import import_company
from backoffice.evaluation.case_files import read_file
from backoffice.evaluation.cases import import_cases
from conversations.models import Number
from core.models import Company, Job, Role
from core.work.stopping import stopping
from demo import cast, scenes, shop
from demo.simulators.mercadolivre import oauth
from demo.simulators.whatsapp import phones
from sac.models import Application

COMPANY_FILE = Path(__file__).with_name("company.yaml")
CASES_FILE = Path(__file__).with_name("cases.yaml")
DOCUMENTS = Path(__file__).with_name("documents")
SIMULATORS_PATH = "/demo/simulators"
SIMULATORS_ON_ANY_PORT = re.compile(rf"^http://127\.0\.0\.1:\d+{SIMULATORS_PATH}")


def seeded_mark() -> Path:
    """Absent until the first start completes, so that an interrupted one is taken up again."""
    return settings.DATA_DIR / "seeded"


def prepare() -> None:
    simulators = settings.PUBLIC_URL + SIMULATORS_PATH
    if not seeded_mark().exists():
        import_company(COMPANY_FILE.read_bytes(), {"BALCAO_SIMULATORS": simulators})
        import_files(list_files([DOCUMENTS]).files, internal=False)
        import_cases(read_file(CASES_FILE))
        for role in Role:
            cast.member(role)
        cast.staff_departments()
        oauth.grant_first_token()
        shop.furnish()
    for number in Number.objects.all():
        number.api_url = SIMULATORS_ON_ANY_PORT.sub(simulators, number.api_url)
        number.save(update_fields=["api_url"])
    for application in Application.objects.all():
        application.api_url = SIMULATORS_ON_ANY_PORT.sub(simulators, application.api_url)
        application.auth_url = SIMULATORS_ON_ANY_PORT.sub(simulators, application.auth_url)
        application.save(update_fields=["api_url", "auth_url"])
    for lookup in Lookup.objects.all():
        lookup.url = SIMULATORS_ON_ANY_PORT.sub(simulators, lookup.url)
        lookup.save(update_fields=["url"])


def open_doors() -> None:
    phones.redeliver()
    if not seeded_mark().exists():
        with _quick_and_free():
            shop.open_scenes()
            scenes.play_all()
        if stopping.is_set():
            return
        cast.new_customer()
        seeded_mark().touch()
    connection.close()
    sys.stdout.write(_welcome())
    sys.stdout.flush()


@contextmanager
def _quick_and_free() -> Iterator[None]:
    """The guided engine answers at once, whatever the model and the company's pause."""
    model, pause = settings.MODEL, Company.current().burst_seconds
    settings.MODEL = ""
    _set_pause(0)
    try:
        yield
        with suppress(scenes.Stalled):  # a handoff's summary would go to the model too
            scenes.wait_until(lambda: shop.scenes_arrived() and not _jobs_due())
    finally:
        settings.MODEL = model
        _set_pause(pause)


def _jobs_due() -> bool:
    return Job.objects.filter(status=Job.Status.PENDING).exists()


def _set_pause(seconds: float) -> None:
    company = Company.current()
    company.burst_seconds = seconds
    company.save()


def _welcome() -> str:
    url = settings.PUBLIC_URL
    logins = ", ".join(f"{username} ({role})" for role, (username, _) in cast.TEAM.items())
    return f"""
The Balcão demo is ready. Open {url}/demo/

  Inbox     {url}/inbox/
  Admin     {url}/admin/
  Logins    {logins}
  Password  {cast.PASSWORD}
  Agents    {settings.MODEL or "guided mode (set BALCAO_MODEL to use a language model)"}
  Data      {settings.DATA_DIR} (--reset starts over)

Ctrl+C stops it.
"""
