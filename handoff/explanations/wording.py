"""Agents, action codes and the rules that write replies, in plain words."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from conversations.bot.dispatcher import Verdict
from conversations.models import Message

Words = dict[str, StrOrPromise]

AGENTS: Words = {
    "triagem": pgettext_lazy("agent", "Triage"),
    "qualificacao": pgettext_lazy("agent", "Qualification"),
    "coleta": pgettext_lazy("agent", "Registration"),
    "sac_question": pgettext_lazy("agent", "Questions"),
    "sac_post_sale": pgettext_lazy("agent", "Post-sale"),
    "sac_claim": pgettext_lazy("agent", "Claims"),
    "sac_check": pgettext_lazy("agent", "Second reader"),
}
CODES: Words = {
    "NEED_MORE_INFO": _("Needs to know more"),
    "SEGMENT_INTENT_OK": _("Understood who the customer is and what they want"),
    "HANDOFF": _("Calls a person"),
    "OUT_OF_PORTFOLIO": _("The company does not offer this"),
    "GENERAL_QUESTION_ANSWERED": _("Answered a question"),
    "QUESTION_ANSWERED": _("Answered a question"),
    "QUALIFYING": _("Asks for the details of the service"),
    "SERVICE_IDENTIFIED": _("Identified the service"),
    "AMBIGUOUS_OPTIONS": _("Offers services to choose from"),
    "COLLECTING": _("Asks for registration data"),
    "SUMMARY_PRESENTED": _("Presents the summary"),
    "CORRECTION": _("Takes a correction"),
    "CONFIRMATION_OK": _("The customer confirmed the summary"),
    "SUBJECT_CHANGE_CONFIRMATION": _("Asks whether to change the subject"),
    "SUBJECT_CHANGE": _("Changes the subject"),
    "CONTEXT_NEEDED": _("Asks for knowledge"),
}
PASSED = {Verdict.ACCEPTED, "auto_answer_off", "post_sale_draft", "advised"}

BY_AGENT = _("The agent wrote this text.")
FIXED_HANDOFF = _("This is the company's fixed text for a handoff.")
BY_PURPOSE: Words = {
    Message.Purpose.WAITING: _(
        "The customer wrote while waiting and had no answer, so the company's fixed text gave "
        "their place in the queue."
    ),
    Message.Purpose.NUDGE: _(
        "The customer went silent during a request, so the company's fixed reminder was sent, once."
    ),
    Message.Purpose.RATING: _(
        "An operator closed the conversation, and the company asks for a rating after that."
    ),
    Message.Purpose.OPT_OUT: _(
        "The customer asked for no more messages, and the company's fixed text confirmed it."
    ),
}
BY_RULE: Words = {
    Verdict.INCOMPLETE_SERVICE: _("This is the catalog's question for the first missing detail."),
    Verdict.INVALID_FIELDS: _("This is the company's fixed text for missing or invalid fields."),
    Verdict.SUMMARY_FIRST: _("Balcão wrote this summary from the stored data."),
    Verdict.QUOTE_CHANGED: _("Balcão wrote this summary from the stored data."),
    Verdict.SUBJECT_UNCONFIRMED: _("This is the company's fixed text for a change of subject."),
}
