"""The wire shapes of conversations. None of them is ever saved, so `state` cannot be written."""

from rest_framework import serializers as fields

from conversations.models import Attachment, Message, OutOfPortfolioDemand, Session, Transition
from conversations.states import State
from core.models import AuditEntry
from core.reasons import HandoffReason
from handoff.api.base import LARGEST_ID, ErrorSerializer, Input, Output, Text
from handoff.api.quote_serializers import ItemSerializer, QuoteSerializer


class SessionSerializer(Output[Session]):
    id = fields.UUIDField()
    state = fields.ChoiceField(State.values)
    phone_number = fields.CharField(allow_null=True)
    contact_name = fields.CharField(source="contact.name", allow_null=True)
    whatsapp_instance = fields.CharField()
    previous_session_id = fields.UUIDField(allow_null=True)
    chain = fields.UUIDField(allow_null=True, help_text="Shared by linked sessions.")
    current_agent = fields.CharField(allow_null=True)
    segment = fields.CharField(allow_null=True)
    intent = fields.CharField(allow_null=True)
    empresa_detectada = fields.CharField(allow_null=True)
    service = fields.CharField(allow_null=True)
    qualification_data = fields.DictField()
    items = ItemSerializer(many=True)
    quote = QuoteSerializer(allow_null=True)
    cadastral_data = fields.DictField()
    pending_subject_change_text = fields.CharField(allow_null=True)
    handoff_reason = fields.ChoiceField(HandoffReason.values, allow_null=True)
    summary = fields.CharField(allow_null=True)
    operator = fields.CharField(source="operator.username", allow_null=True)
    department = fields.CharField(source="department.code", allow_null=True)
    labels = fields.ListField(source="labels.all", child=fields.CharField())
    outcome = fields.ChoiceField(Session.Outcome.choices, allow_null=True)
    rating = fields.IntegerField(allow_null=True, help_text="From 1 to 5.")
    never_bot = fields.BooleanField(source="contact.never_bot")
    unread = fields.IntegerField()
    abandoned = fields.BooleanField()
    waiting_since = fields.DateTimeField(allow_null=True)
    snoozed_until = fields.DateTimeField(allow_null=True)
    neglected_at = fields.DateTimeField(allow_null=True)
    created_at = fields.DateTimeField()
    confirmed_at = fields.DateTimeField(allow_null=True)
    closed_at = fields.DateTimeField(allow_null=True)


class TransitionSerializer(Output[Transition]):
    source = fields.CharField(help_text="A session state.")  # type: ignore[assignment]
    target = fields.CharField(help_text="A session state.")
    actor = fields.CharField(help_text="A username, `bot` or `system`.")
    cause = fields.ChoiceField(Transition.Cause.values)
    note = fields.CharField(allow_null=True)
    at = fields.DateTimeField()


class AttachmentSerializer(Output[Attachment]):
    name = fields.CharField(allow_null=True)
    mime_type = fields.CharField(allow_null=True)
    size = fields.IntegerField(help_text="In bytes; 0 until it is known.")
    status = fields.CharField(help_text="`pending`, `stored` or `failed`.")


class MessageSerializer(Output[Message]):
    id = fields.IntegerField()
    author = fields.ChoiceField(Message.Author.values)
    operator = fields.CharField(source="operator.username", allow_null=True)
    kind = fields.ChoiceField(Message.Kind.choices)
    text = fields.CharField(allow_blank=True)
    options = fields.ListField(child=fields.CharField(), help_text="What it offers to choose from.")
    quoted = fields.CharField(
        source="details.quoted", allow_null=True, help_text="The start of what it quotes."
    )
    attachment = AttachmentSerializer(allow_null=True)
    status = fields.ChoiceField(Message.Status.choices)
    error = fields.CharField(allow_null=True)
    needs_attention = fields.BooleanField()
    created_at = fields.DateTimeField()


class AddressedMessageSerializer(MessageSerializer):
    session_id = fields.UUIDField(allow_null=True)
    contact_id = fields.IntegerField()
    phone = fields.CharField(source="contact.phone", allow_null=True)
    instance = fields.CharField(source="number.instance")  # type: ignore[assignment]
    error_code = fields.CharField(allow_null=True)
    status_at = fields.DateTimeField()


class DemandSerializer(Output[OutOfPortfolioDemand]):
    session_id = fields.UUIDField()
    service = fields.CharField(allow_null=True)
    created_at = fields.DateTimeField()


class AuditEntrySerializer(Output[AuditEntry]):
    action = fields.CharField()
    actor = fields.CharField(source="actor.username", allow_null=True)
    external_id = fields.CharField(allow_null=True)
    at = fields.DateTimeField()


class SessionFilter(Input):
    contact = Text(required=False, max_length=160, help_text="Any of a contact's ids.")
    state = fields.ChoiceField(State.values, required=False)
    instance = Text(required=False, max_length=64)  # type: ignore[assignment]
    department = Text(required=False, max_length=64, help_text="Its code.")
    label = Text(required=False, max_length=120)  # type: ignore[assignment]


class AuditFilter(Input):
    action = Text(required=False, max_length=64)


class ReplyInput(Input):
    text = Text()
    quoted_message_id = fields.IntegerField(
        required=False, allow_null=True, min_value=0, max_value=LARGEST_ID
    )


class ReplyHeaders(Input):
    def get_fields(self) -> dict[str, "fields.Field[str, str, str, None]"]:
        return {"Idempotency-Key": Text(required=False, allow_blank=True, max_length=200)}


class OutcomeInput(Input):
    outcome = fields.ChoiceField(Session.CHOSEN_OUTCOMES, required=False, allow_null=True)

    def validate_outcome(self, outcome: str | None) -> str:
        return outcome or ""


class CloseInput(OutcomeInput):
    last_seen_message_id = fields.IntegerField(
        required=False, allow_null=True, min_value=0, max_value=LARGEST_ID
    )


class CloseWarningsSerializer(fields.Serializer[None]):
    close = ErrorSerializer(many=True)
    force_close = ErrorSerializer(many=True)


class ForceCloseInput(Input):
    reason = Text(max_length=1000)
