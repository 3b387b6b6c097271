from rest_framework import serializers

from handoff.api.base import Input, Output, Text
from sac.models import Claim, ClaimAction, Draft


class DraftSerializer(Output[Draft]):
    id = serializers.IntegerField()
    kind = serializers.ChoiceField(Draft.Kind.choices)
    external_id = serializers.CharField(help_text="The question's or the pack's id.")
    seller_id = serializers.CharField(source="account.seller_id")
    buyer_text = serializers.CharField()
    text = serializers.CharField()
    reason = serializers.ChoiceField(Draft.Reason.choices)
    truncated = serializers.BooleanField()
    status = serializers.ChoiceField(Draft.Status.choices)
    error = serializers.CharField(allow_null=True)
    created_at = serializers.DateTimeField()


class ClaimActionSerializer(Output[ClaimAction]):
    id = serializers.IntegerField()
    action = serializers.CharField()
    percentage = serializers.IntegerField(allow_null=True)
    status = serializers.ChoiceField(ClaimAction.Status.choices)
    offer_answer = serializers.CharField(
        source="answer",
        allow_null=True,
        help_text="To a partial refund: awaited, accepted or declined.",
    )
    error = serializers.CharField(allow_null=True)
    created_at = serializers.DateTimeField()


class ClaimSerializer(Output[Claim]):
    id = serializers.IntegerField()
    external_id = serializers.CharField()
    seller_id = serializers.CharField(source="account.seller_id")
    kind = serializers.CharField(source="KIND")
    tier = serializers.CharField(source="TIER")
    applied = serializers.BooleanField(help_text="True once a supervisor's action went through.")
    status = serializers.ChoiceField(Claim.Status.choices)
    recommended_action = serializers.CharField(allow_null=True)
    rationale = serializers.CharField(allow_null=True)
    available_actions = serializers.ListField(child=serializers.CharField())
    due_at = serializers.DateTimeField(allow_null=True)
    actions = ClaimActionSerializer(many=True)


class DraftFilter(Input):
    external_id = serializers.CharField(required=False)
    status = serializers.ChoiceField(Draft.Status.choices, required=False)


class ClaimFilter(Input):
    external_id = serializers.CharField(required=False)
    status = serializers.ChoiceField(Claim.Status.choices, required=False)


class DraftTextInput(Input):
    text = Text(allow_blank=True, trim_whitespace=False)


class SendInput(Input):
    override = serializers.BooleanField(
        required=False, help_text="Supervisors: send despite the compliance check."
    )
    keep = serializers.ChoiceField(
        ["listing", "store"], required=False, help_text="Keep the answer for later questions."
    )


class ClaimActionInput(Input):
    action = Text()
    message = Text(required=False, allow_blank=True, allow_null=True)
    percentage = serializers.IntegerField(required=False, allow_null=True)
    override = serializers.BooleanField(
        required=False, help_text="Send a message to the buyer despite the compliance check."
    )
