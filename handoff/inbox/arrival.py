"""Why a conversation reached people, in plain words."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from conversations.bot.dispatcher import Verdict
from conversations.models import Session, Transition
from conversations.states import State

Cause = Transition.Cause

BY_CAUSE: dict[str, StrOrPromise] = {
    Cause.BOT_OFF: gettext_lazy(
        "The bot is off for this contact, so it came straight to the team."
    ),
    Cause.TOO_LATE: gettext_lazy("The message arrived too late for the bot to answer."),
    Cause.SEND_FAILED: gettext_lazy("A reply from the bot did not reach the customer."),
    Cause.IDLE: gettext_lazy("The customer stopped answering the bot."),
    Cause.GUARD: gettext_lazy("A safeguard stopped the bot."),
}
# A safeguard's transition has the verdict as its note.
BY_VERDICT: dict[str, StrOrPromise] = {
    Verdict.UNUSABLE: gettext_lazy("The model's answer could not be used, even on a second try."),
    Verdict.UNHEARD_AUDIO: gettext_lazy(
        "The bot could not hear the audio, and had asked for text."
    ),
    Verdict.NO_OUTPUT: gettext_lazy("The model gave no answer."),
    Verdict.INVENTED_PRICE: gettext_lazy(
        "The bot wrote a price that is not in the company's data. The customer did not see it."
    ),
    Verdict.BUDGET_SPENT: gettext_lazy(
        "The day's token budget was spent, so the model was not called."
    ),
    Verdict.UNKNOWN_SERVICE: gettext_lazy("The bot could not match the request to the catalog."),
    Verdict.UNQUOTABLE: gettext_lazy("The bot could not quote the items as they were asked for."),
    Verdict.QUOTE_EDITED: gettext_lazy(
        "The customer wants to change a quote that an operator edited."
    ),
    Verdict.INVALID_FIELDS: gettext_lazy("The registration was still invalid after several tries."),
    Verdict.KNOWLEDGE_MISSING: gettext_lazy("The knowledge base has no answer to the question."),
    Verdict.KNOWLEDGE_BUDGET: gettext_lazy("The bot kept searching without reaching an answer."),
    Verdict.TOO_MANY_ATTEMPTS: gettext_lazy("The bot failed several times to answer a message."),
    Verdict.TOO_MANY_TURNS: gettext_lazy("The conversation with the bot went on for too long."),
}


def why_it_came(session: Session) -> str:
    """Empty while no person has been involved."""
    to_people = session.transitions.filter(target__in=[State.HANDOFF_PENDING, State.HUMAN])
    if not (arrival := to_people.select_related("user").first()):
        return ""
    if arrival.cause == Cause.TRANSFER:
        names = {"name": arrival.user, "recipient": session.department}
        return _("%(name)s transferred it to %(recipient)s") % names + "."
    if arrival.cause == Cause.OPERATOR:
        if session.messages.filter(created_at__lte=arrival.at).exists():
            return _("%(name)s took it over from the bot.") % {"name": arrival.user}
        return _("%(name)s started this conversation.") % {"name": arrival.user}
    if arrival.cause == Cause.GUARD and arrival.note in BY_VERDICT:
        return str(BY_VERDICT[arrival.note])
    if arrival.cause in BY_CAUSE:
        return str(BY_CAUSE[arrival.cause])
    if session.confirmed_at:
        return _("The customer confirmed the request and the registration.")
    return _("The bot passed it on to the team.")
