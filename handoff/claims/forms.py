from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from agents.prices.money import reais
from sac.claims import catalog
from sac.claims.actions import MAX_MESSAGE, offences
from sac.models import Claim


class DecisionForm(forms.Form):
    """Asks for what this action needs, if anything."""

    def __init__(self, data: QueryDict | None, *, claim: Claim, action: str) -> None:
        super().__init__(data)
        if catalog.ENDPOINTS[action].receiver:
            widget = forms.Textarea({"rows": 7, "maxlength": MAX_MESSAGE, "autofocus": True})
            self.fields["message"] = forms.CharField(label=_("Message"), widget=widget)
            if data and offences(action, data.get("message", "")[:MAX_MESSAGE]):
                label = _("Send it anyway. This is recorded with my name.")
                self.fields["override"] = forms.BooleanField(label=label, required=False)
        elif action == catalog.PARTIAL_REFUND:
            # A choice carries its amount, so that what is sent is what the supervisor read.
            self.fields["offer"] = forms.ChoiceField(
                widget=forms.RadioSelect,
                choices=[
                    (
                        f"{o['percentage']}:{o['amount']}",
                        f"{reais(o['amount'])} ({o['percentage']}%)",
                    )
                    for o in claim.context.get("offers", [])
                ],
                error_messages={
                    "required": _("Choose how much to refund."),
                    "invalid_choice": _("The amount has changed. Check it and confirm again."),
                },
            )

    def decision(self) -> dict[str, Any]:
        """The keywords for `act`."""
        if "offer" not in self.cleaned_data:
            return self.cleaned_data
        percentage, amount = self.cleaned_data["offer"].split(":")
        return {"percentage": int(percentage), "confirmed_amount": amount}
