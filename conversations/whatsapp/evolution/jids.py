"""WhatsApp's addresses. The suffix says what one is: which field holds which varies by version."""

import re
from typing import Any

from conversations.addresses import matching_key, phone_of
from core.payloads import dig, text_at

_LID = re.compile(r"([0-9]{1,40})(?::[0-9]+)?@lid")
_LIST = re.compile(r"[0-9]+@broadcast")  # stories are "status@broadcast"
_PARTICIPANT = ["participant", "participantAlt", "participantPn", "participantLid"]
_CROWDS = {"g.us": "group", "broadcast": "broadcast", "newsletter": "newsletter"}


def full_jid(address: str) -> str:
    """A person's JID without its device, or "". Evolution may rewrite bare digits, never a JID."""
    if phone := phone_of(address):
        return f"{phone}@s.whatsapp.net"
    lid = _LID.fullmatch(address.strip())
    return f"{lid[1]}@lid" if lid else ""


def crowd_of(key: Any) -> str:
    """What the chat is, unless it is with one person."""
    if _is_from_a_list(key):
        return ""
    return _CROWDS.get(text_at(key, "remoteJid").rpartition("@")[2], "")


def customer_ids(key: Any, own_jid: str) -> tuple[str, ...]:
    """Every id that a message's key gives the customer, the phone first."""
    fields = ["remoteJid", "remoteJidAlt", "previousRemoteJid"]
    from_me = dig(key, "fromMe") is True
    if not from_me:
        fields += ["senderPn", "senderLid"]
    if _is_from_a_list(key):
        fields += _PARTICIPANT
    jids = dict.fromkeys(filter(None, (full_jid(text_at(key, field)) for field in fields)))
    # On the company's own messages, the second address can be the company's.
    theirs = (jid for jid in jids if not (from_me and matching_key(jid) == matching_key(own_jid)))
    return tuple(sorted(theirs, key=lambda jid: jid.endswith("@lid")))


def _is_from_a_list(key: Any) -> bool:
    """Someone wrote to their broadcast list. The phone shows it in that person's own chat."""
    return (
        bool(_LIST.fullmatch(text_at(key, "remoteJid")))
        and dig(key, "fromMe") is not True
        and any(full_jid(text_at(key, field)) for field in _PARTICIPANT)
    )
