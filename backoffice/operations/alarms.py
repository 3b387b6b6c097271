"""E-mail about what stops the outbox itself, so it needs no write, no broker and no worker.

It runs in the web server, and keeps in memory whom to tell and who has been told.
"""

import logging
import threading
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.conf import settings
from django.db import Error
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.translation import gettext as _

from core import disk, mail
from core.db import release_connection
from core.errors import ProviderFailure, TemporaryFailure
from core.models import Company, Role
from core.web import health
from core.work.stopping import stopping
from handoff.notifications.mail import recipients

logger = logging.getLogger(__name__)

TICKS_BETWEEN_LOOKS = 3
DOWN_FOR = timedelta(minutes=1)  # a restart is no news
REPEAT_AFTER = timedelta(hours=24)


@dataclass
class Watch:
    company: str = ""
    addresses: dict[int, str] = field(default_factory=dict)
    down_since: dict[str, datetime] = field(default_factory=dict)
    told_at: dict[tuple[str, int], datetime] = field(default_factory=dict)

    def look(self, now: datetime) -> None:
        parts = health.parts()
        if parts["database"].is_up:
            self._learn_whom_to_tell()
        self.down_since = {
            name: self.down_since.get(name, now)
            for name in ("database", "broker")
            if not parts[name].is_up
        }
        troubles = [name for name, since in self.down_since.items() if now - since >= DOWN_FOR]
        if (room := disk.state()) != "ok":
            troubles.append(room)
        for trouble in troubles:
            for user_id in self.addresses:
                self._tell(trouble, user_id, now)

    def _learn_whom_to_tell(self) -> None:
        # On SQLite this thread's connection stays open, and so does the file that readers share,
        # which could not be created again on a full disk.
        try:
            self.company = Company.current().name
            managers = recipients().filter(role__in=(Role.SUPERVISOR, Role.ADMIN))
            self.addresses = dict(managers.values_list("pk", "email"))
        except Error as error:
            logger.warning("Could not read whom to alert: %s", error)
        finally:
            release_connection()

    def _tell(self, trouble: str, user_id: int, now: datetime) -> None:
        told_at = self.told_at.get((trouble, user_id))
        if told_at and now - told_at < REPEAT_AFTER:
            return
        subject, advice = _words(trouble)
        body = f"{subject}.\n\n{advice}\n\n{settings.PUBLIC_URL}/operations/\n"
        mail_id = f"alarm.{trouble}.{now:%Y%m%d}.{user_id}"  # the same from every web server
        try:
            mail.send(self.addresses[user_id], subject, body, mail_id=mail_id, company=self.company)
        except ProviderFailure as failure:
            logger.warning("Could not send an alert: %s", failure.code)
            if isinstance(failure, TemporaryFailure):
                return
        self.told_at[trouble, user_id] = now


def start() -> None:
    threading.Thread(target=_watch, name="alarms", daemon=True).start()


def _watch() -> None:
    watch = Watch()
    while not stopping.is_set():
        try:
            watch.look(timezone.now())
        except Exception:
            logger.exception("Could not look for trouble")
        stopping.wait(TICKS_BETWEEN_LOOKS * settings.TICK_SECONDS)


def _words(trouble: str) -> tuple[str, str]:
    low = _("Only %(free)s is left. Free some space before files and messages are refused.")
    return {
        "low": (_("The disk is almost full"), low % {"free": filesizeformat(disk.free_bytes())}),
        "full": (
            _("The disk is full"),
            _("Files and messages may be held up. Free some space, and work resumes by itself."),
        ),
        "database": (
            _("The database does not answer"),
            _("No message is being received. See whether it is running and has disk space."),
        ),
        "broker": (
            _("Redis is not taking work"),
            _("Messages are kept, but not answered. See whether it is running and has disk space."),
        ),
    }[trouble]
