"""Log lines that say what failed and where, but quote no data.

An exception's message can hold a row, a customer's words or an address with a password, and so
can what a library passes to its logger. Neither is written.
"""

import json
import logging
import traceback
from collections.abc import Mapping
from datetime import UTC, datetime

from config.log_filters import hide_secret_paths

# Whose arguments are ids and paths. Celery's, for one, hold a task's arguments.
TRUSTED = {
    "agents", "backoffice", "config", "conversations", "core", "demo", "django", "handoff", "sac",
}  # fmt: skip
TASK_FIELDS = {"name", "id", "description"}
HIDDEN = "[hidden]"


class Plain(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = f"{self.formatTime(record)} {record.levelname} {record.name} {_message(record)}"
        return "\n".join(filter(None, [line, _traceback(record)]))


class Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": _message(record),
            "status": getattr(record, "status_code", None),
            "exception": _traceback(record),
        }
        return json.dumps({name: value for name, value in fields.items() if value}, default=str)


def _message(record: logging.LogRecord) -> str:
    trusted = record.name.partition(".")[0] in TRUSTED
    template = str(_shown(record.msg, trusted=True))
    arguments: object
    if isinstance(record.args, Mapping):
        arguments = {
            name: _shown(value, trusted or name in TASK_FIELDS)
            for name, value in record.args.items()
        }
    else:
        arguments = tuple(_shown(value, trusted) for value in record.args or ())
    try:
        return hide_secret_paths(template % arguments if arguments else template)
    except (TypeError, ValueError, KeyError):  # or `logging` would print the raw arguments
        return hide_secret_paths(template)


def _shown(value: object, trusted: bool) -> object:
    if isinstance(value, BaseException):
        return _kind(value)
    return value if trusted or isinstance(value, int | float) else HIDDEN


def _traceback(record: logging.LogRecord) -> str:
    chain: list[BaseException] = []
    error = record.exc_info[1] if record.exc_info else None
    while isinstance(error, BaseException) and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    lines = []
    for error in reversed(chain):
        lines.append("Traceback (most recent call last):")
        for frame, number in traceback.walk_tb(error.__traceback__):
            code = frame.f_code
            lines.append(f'  File "{code.co_filename}", line {number}, in {code.co_name}')
        lines.append(_kind(error))
    return "\n".join(lines)


def _kind(error: BaseException) -> str:
    """Its class, with the code that PostgreSQL, SQLite or the system gave."""
    codes = (getattr(error, name, None) for name in ("sqlstate", "sqlite_errorname", "errno"))
    name = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")
    return " ".join([name, *(f"[{code}]" for code in codes if code)])
