"""Why Mercado Livre refused a call, in the reader's language. It answers in English."""

from django.utils.translation import gettext_lazy as _

_RECIPIENT = _("the recipient was not accepted, so answer on its site")
_PERMISSION = _("the application lacks permission for this; check it in the developer centre")
# By a sign in the code or the message. The first that matches wins.
_BY_SIGN = {
    "unauthorized_result_from_policies": _PERMISSION,
    "unauthorized_application": _("the application is blocked"),
    "not_unanswered_question": _("it takes the question as answered"),
    "not_active_item": _("the listing is paused or closed"),
    "text_is_null": _("the text is empty"),
    "not available for player": _("it does not offer this action now"),
    "percentage": _("it does not accept this percentage"),
    "mediation": _("a mediation is under way, so answer in the claim"),
    "blocked": _("the conversation is blocked"),
    "too long": _("the text is too long"),
    "character": _("it has a character or emoji that is not accepted"),
    "does not belong": _RECIPIENT,
    "'to' user": _RECIPIENT,
}
_BY_STATUS = {
    401: _("it does not accept the store's access"),
    403: _("the store or the application may not do this"),
    404: _("what it refers to was not found"),
    409: _("something else was being done to it at the same time"),
    451: _("the buyer's account was deactivated"),
}


def explain(status: int, code: str, message: str) -> str:
    said = f"{code} {message}".lower()
    known = (words for sign, words in _BY_SIGN.items() if sign in said)
    why = str(next(known, None) or _BY_STATUS.get(status) or "")
    if not why:  # its own words are then the only clue, for whoever asks its support
        why = _("it found the request invalid (in its own words, “%s”)") % (message or code)
    return _("Mercado Livre refused (%(status)s): %(why)s.") % {"status": status, "why": why}
