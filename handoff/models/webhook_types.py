"""What an outgoing webhook can be told of."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

BY_DEFAULT = {
    "handoff.created": _("A conversation starts to wait for a person"),
    "handoff.reminder": _("Nobody has taken it yet"),
    "handoff.neglected": _("Its owner left the customer waiting"),
    "session.closed": _("A conversation ends"),
    "number.problem": _("A WhatsApp number cannot send"),
    "sac.draft_created": _("A Mercado Livre draft waits for a person"),
    "sac.send_failed": _("A reply on Mercado Livre was not sent"),
    "sac.claim_opened": _("A buyer opened a claim"),
    "sac.claim_action_failed": _("An action on a claim failed"),
    "sac.claim_offer_declined": _("A buyer declined a partial refund"),
    "sac.backlog_found": _("A newly connected store has unanswered questions"),
    "sac.account_unreadable": _("A store cannot be read"),
    "sac.account_disconnected": _("A store must be reconnected"),
}
ON_REQUEST = {
    "message.received": _("Each message from a customer"),
    "message.failed": _("A message sent by another program did not arrive"),
    "session.taken": _("Someone takes a conversation"),
    "session.transferred": _("A conversation is transferred"),
    "session.confirmed": _("A customer confirms a request"),
    "session.rated": _("A customer rates the service"),
    "contact.opted_out": _("A customer asks for no more messages"),
}
ALL = BY_DEFAULT | ON_REQUEST


def validate_types(value: list[str]) -> None:
    for name in value:
        if name not in ALL:
            message = _("“%(value)s” is not one of: %(choices)s.")
            raise ValidationError(message % {"value": name, "choices": ", ".join(ALL)})
