from typing import Any
from uuid import UUID

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from agents.briefing import Completion
from agents.models import Trace

BUDGET_SPENT = "budget_spent"

# What code did with an output: the dispatcher's verdicts, then those of Mercado Livre's branches.
VERDICTS: dict[str, StrOrPromise] = {
    "accepted": _("It passed every check and was followed."),
    "unusable": _("It broke the required format or rules, so it was not used."),
    "invented_price": _("It quoted a price that is not in the company's data, so it was not used."),
    "no_output": _("The model gave no answer."),
    BUDGET_SPENT: _("The day's token budget was spent, so the model was not called."),
    "unknown_service": _("It named a service that is not in the catalog, so a person was called."),
    "incomplete_service": _(
        "A detail of the service was missing, so the catalog's question was asked instead."
    ),
    "invalid_fields": _("Some fields were missing or invalid, so they were asked for again."),
    "summary_first": _("The customer had not seen the data yet, so the summary was sent instead."),
    "old_press": _("The customer pressed an old message's button, so the summary was sent again."),
    "unquotable": _("Its items could not be quoted as given, so it was not used."),
    "quote_changed": _("The customer had not seen this quote, so the summary was sent again."),
    "quote_edited": _("It would change a quote that an operator edited, so a person was called."),
    "subject_unconfirmed": _(
        "The customer had not agreed to change the subject, so the fixed question was asked."
    ),
    "knowledge_missing": _("It asked for knowledge that does not exist, so a person was called."),
    "knowledge_budget": _("It asked for knowledge too many times, so a person was called."),
    "too_many_attempts": _("The bot failed several times to answer a message."),
    "too_many_turns": _("The conversation with the bot went on for too long."),
    "unheard_audio": _("The bot could not hear the audio, and had asked for text."),
    "dropped": _("The customer wrote again or a person stepped in, so it was not used."),
    "llm_parse_failed": _("It broke the required format or rules, so it was not used."),
    "llm_unavailable": _("The model gave no answer."),
    "compliance_block": _("It breaks Mercado Livre's rules, so it was held for a person."),
    "low_confidence": _("There was a doubt about it, so it was held for a person."),
    "auto_answer_off": _("It passed every check, but automatic answers are off."),
    "backlog": _("Older questions are never answered automatically."),
    "post_sale_draft": _("It passed every check. Post-sale messages always need a person."),
    "advised": _("It is shown as advice. Only a person acts on a claim."),
}


def trace_of(completion: Completion, turn: UUID, subject: object, **judgement: Any) -> Trace:
    """An unsaved trace. `judgement` sets its other fields: what code did with the output."""
    if completion.over_budget:
        judgement["verdict"] = BUDGET_SPENT
    return Trace(
        turn=turn,
        subject=str(subject),
        task=completion.task,
        model=completion.model,
        prompt_version=completion.prompt_version,
        output=completion.cut_output or completion.output,
        failure=completion.failure,
        cost=completion.cost,
        milliseconds=completion.milliseconds,
        input_tokens=completion.input_tokens,
        cached_tokens=completion.cached_tokens,
        output_tokens=completion.output_tokens,
        **{"detail": completion.detail, **judgement},
    )
