"""The test of a number's connection: can it send, and will its customers' messages arrive?"""

from contextlib import suppress

from django.utils.translation import gettext as _

from conversations.models import Number
from conversations.whatsapp.cloud import errors, graph
from core.errors import PermanentFailure
from core.payloads import list_at, text_at

# What a send would be answered with, by the number's status.
_ERROR_OF_STATUS = {
    **dict.fromkeys(["PENDING", "DISCONNECTED", "MIGRATED", "DELETED"], errors.UNREGISTERED),
    "BANNED": errors.LOCKED,
}


def check(number: Number) -> str:
    with graph.repeatable():
        said = [_("Connected to %(number)s.") % {"number": _name(number)}]
        if number.business_account_id:
            _subscribe(number)
        else:
            said.append(_("Fill in the business account id, to test that messages will arrive."))
    if not number.last_event_at:
        said.append(_("Nothing has arrived yet: check the webhook, and that the app is Live."))
    return " ".join(said)


def _name(number: Number) -> str:
    query = {"fields": "display_phone_number,verified_name,status"}
    try:
        body = graph.call(number, "GET", number.phone_number_id, params=query)
    except PermanentFailure as failure:
        if failure.code != "100":  # Meta's answer to an id that is not a number's
            raise
        body = {}
    if not (phone := text_at(body, "display_phone_number")[:40]):
        detail = _("Meta has no number with this phone number id, or the token cannot see it.")
        raise PermanentFailure("unknown_number", detail)
    if code := _ERROR_OF_STATUS.get(text_at(body, "status")):
        raise errors.of_error({"code": code})
    name = text_at(body, "verified_name")[:200]
    return f"{name} ({phone})" if name else phone


def _subscribe(number: Number) -> None:
    """Meta posts an account's messages only to the apps that subscribed to it."""
    with suppress(PermanentFailure):
        if _is_subscribed(number):
            return
        graph.call(number, "POST", number.business_account_id, "subscribed_apps")
        if _is_subscribed(number):
            return
    detail = _(
        "Messages may not arrive: the app could not be subscribed to the business account. "
        "Check the account's id, and that the token has whatsapp_business_management."
    )
    raise PermanentFailure("not_subscribed", detail)


def _is_subscribed(number: Number) -> bool:
    body = graph.call(number, "GET", number.business_account_id, "subscribed_apps")
    apps = {text_at(app, "whatsapp_business_api_data", "id") for app in list_at(body, "data")}
    with suppress(PermanentFailure):  # Meta's own test app is often there, and ours is not
        return text_at(graph.call(number, "GET", "app"), "id") in apps
    return bool(apps)
