"""How much one file may hold, and the refusals that several formats share."""

from django.utils.translation import gettext as _

from core.errors import Invalid

MEGABYTE = 1024 * 1024
MAX_BYTES = 100 * MEGABYTE
MAX_PAGES = 5_000
MAX_CHARACTERS = 20_000_000
# A Word file is a ZIP. Parsed XML takes about ten times its size, so it has a limit of its own.
MAX_UNPACKED_BYTES = 300 * MEGABYTE
MAX_XML_BYTES = 100 * MEGABYTE
# What reading one file may take. The seconds are the processor's, so a busy server refuses no more.
MAX_MEMORY = 1536 * MEGABYTE
MAX_SECONDS = 600
MAX_PAGE_SECONDS = 15


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        detail = _("The file is larger than %(limit)d MB. Split it into parts.")
        raise Invalid("too_large", detail % {"limit": MAX_BYTES // MEGABYTE})


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        detail = _("The file has more than %(limit)d million characters. Split it into parts.")
        raise Invalid("too_much_text", detail % {"limit": MAX_CHARACTERS // 1_000_000})


def damaged() -> Invalid:
    return Invalid("damaged", _("The file is damaged or incomplete. Save it again."))


def protected() -> Invalid:
    return Invalid("password", _("The file is protected by a password. Save a copy without one."))
