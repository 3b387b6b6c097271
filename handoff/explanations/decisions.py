"""What an agent's output asked for beside its code, in words."""

from django.utils.translation import gettext as _

from agents.parser import UnusableOutput, parse_reply
from agents.profile import Profile
from conversations.bot.offering import options_in


def decisions_in(output: str, profile: Profile) -> list[str]:
    try:
        fields = parse_reply(output).fields
        options = options_in(fields)
    except UnusableOutput:
        return []
    decisions = []
    if department := profile.department(named := fields.get("department")):
        decisions.append(_("It chose the department %s.") % department.name)
    elif named:
        decisions.append(_("It named “%s”, which is not an active department.") % str(named)[:100])
    if options:
        decisions.append(_("It offered these options: %s") % " · ".join(options))
    if fields.get("resolved") is True:
        decisions.append(_("It understood that the customer needs nothing else."))
    if fields.get("opt_out") is True:
        decisions.append(_("It understood that the customer wants no more messages."))
    return decisions
