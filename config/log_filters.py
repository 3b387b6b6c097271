"""Keeps Mercado Livre's webhook secret and password-reset links out of the logs."""

import logging
import re

# To the end of the line, and forgiving of a mistyped address, which holds the secret too.
_SECRET_PATH = re.compile(r"(webhooks?/+mercadoli[bv]re|password/+reset).+", re.IGNORECASE)


class HideSecretPaths(logging.Filter):
    """Django logs the path of every 4xx and 5xx, and some paths are credentials."""

    def filter(self, record: logging.LogRecord) -> bool:
        try:
            message = record.getMessage()
        except (TypeError, ValueError):  # a malformed log call, which the handler reports
            return True
        if _SECRET_PATH.search(message):
            record.msg, record.args = hide_secret_paths(message), ()
        if record.exc_info:
            record.exc_text = hide_secret_paths(
                logging.Formatter().formatException(record.exc_info)
            )
        return True


def hide_secret_paths(text: str) -> str:
    return _SECRET_PATH.sub(r"\1/[hidden]", text)
