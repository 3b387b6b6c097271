import uuid
from copy import deepcopy
from datetime import datetime
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_fsm import ConcurrentTransitionMixin, FSMField, transition

from conversations.models.contacts import Contact
from conversations.models.labels import Label
from conversations.models.numbers import Number
from conversations.states import AGENT_OF_STATE, TERMINAL_STATES, State, sources_of
from core.models import Department
from core.reasons import HandoffReason

if TYPE_CHECKING:
    from conversations.models.messages import Message

IDENTITY = frozenset(
    {"id", "phone_number", "whatsapp_instance", "number_id", "created_at", "previous_session_id"}
)


class Session(ConcurrentTransitionMixin, models.Model):
    """One conversation about one subject. Change its state through `conversations.lifecycle`."""

    class Outcome(models.TextChoices):
        SOLD = "sold", _("Sold")
        QUOTED = "quoted", _("Quote sent")
        RESOLVED = "resolved", _("Resolved")
        LOST = "lost", _("Not sold")
        NO_ANSWER = "no_answer", _("No answer")
        SPAM = "spam", _("Spam or mistake")
        ANSWERED = "answered", _("Answered by the bot")
        TRANSFERRED = "transferred", _("Transferred")
        RETURNED = "returned", _("Returned to the bot")

    # The others are set by the system.
    CHOSEN_OUTCOMES = (
        Outcome.SOLD,
        Outcome.QUOTED,
        Outcome.RESOLVED,
        Outcome.LOST,
        Outcome.NO_ANSWER,
        Outcome.SPAM,
    )

    LINK_OUTCOMES = (Outcome.TRANSFERRED, Outcome.RETURNED)  # see `conversations.chains`

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    contact = models.ForeignKey(
        Contact, models.CASCADE, related_name="sessions", db_index=False, verbose_name=_("contact")
    )
    number = models.ForeignKey(
        Number, models.PROTECT, db_index=False, verbose_name=_("WhatsApp number")
    )
    whatsapp_instance = models.CharField(_("instance"), max_length=64)
    phone_number = models.CharField(_("phone"), max_length=20, blank=True)
    previous_session = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("previous conversation"),
    )
    # Shared by the sessions that a transfer or a return to the bot links: one conversation for
    # people. It is the first one's id, and empty for a session that stands alone.
    chain = models.UUIDField(null=True, blank=True, editable=False, db_index=True)
    created_at = models.DateTimeField(_("created at"), default=timezone.now, db_index=True)

    # Not `protected`: django-fsm-2 switches that off and on again unsafely between threads.
    state = FSMField(_("state"), choices=State.choices, default=State.NEW, editable=False)
    reply_to = models.CharField(max_length=160)  # the id that the provider last gave

    segment = models.TextField(_("segment"), blank=True)
    intent = models.TextField(_("intent"), blank=True)
    empresa_detectada = models.TextField(_("customer's company"), blank=True)
    service = models.CharField(_("service"), max_length=100, blank=True)
    qualification_data = models.JSONField(_("parameters"), default=dict, blank=True)
    # Each `{servico, quantidade, qualification_data}`; the two fields above are the first one's.
    items = models.JSONField(_("items"), default=list, blank=True)
    adjustments = models.JSONField(_("adjustments"), default=list, blank=True)  # codes
    # `Quote.to_json()`: at the prices of when it was made, whatever the catalog says now.
    quote = models.JSONField(_("quote"), null=True, blank=True)
    seen_quote = models.JSONField(null=True, blank=True)  # the last one that the bot showed
    quote_edited = models.BooleanField(default=False)  # by an operator, which the bot never undoes
    passage_ids = models.JSONField(default=list, blank=True)  # kept for a follow-up question
    cadastral_data = models.JSONField(_("registration"), default=dict, blank=True)
    # {"qualification_data" | "cadastral_data": {key: the id of the message that gave it}}, and for
    # the registration "prefilled": {key: "whatsapp" | "earlier"} and "corrected": {key: user id}
    field_sources = models.JSONField(default=dict, blank=True)
    pending_subject_change_text = models.TextField(blank=True)
    validation_failures = models.PositiveSmallIntegerField(default=0)

    handoff_reason = models.CharField(_("reason"), max_length=20, choices=HandoffReason, blank=True)
    summary = models.TextField(_("summary"), blank=True)
    operator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, verbose_name=_("operator")
    )
    department = models.ForeignKey(
        Department, models.PROTECT, null=True, blank=True, verbose_name=_("department")
    )
    labels = models.ManyToManyField(
        Label, related_name="sessions", blank=True, verbose_name=_("labels")
    )
    snoozed_until = models.DateTimeField(_("snoozed until"), null=True, blank=True)
    rating = models.PositiveSmallIntegerField(_("rating"), null=True, blank=True)
    rating_asked_at = models.DateTimeField(null=True, blank=True)
    outcome = models.CharField(_("outcome"), max_length=16, choices=Outcome, blank=True)
    abandoned = models.BooleanField(_("abandoned"), default=False)
    # Since when the customer has been waiting for a person, in HANDOFF_PENDING or HUMAN.
    waiting_since = models.DateTimeField(_("waiting since"), null=True, blank=True)
    notice_due_at = models.DateTimeField(null=True, editable=False)  # see `handoff.queue_notices`
    nudged_at = models.DateTimeField(null=True, editable=False)
    reminded_at = models.DateTimeField(null=True, blank=True)
    # Set once the owner has left the customer waiting for `neglect_seconds`.
    neglected_at = models.DateTimeField(null=True, blank=True)
    unread = models.PositiveIntegerField(default=0)  # messages that are for people to read
    # The provider's time of the customer's last message, which opens the 24-hour window.
    customer_wrote_at = models.DateTimeField(null=True, blank=True)
    # When someone last answered from the company's phone.
    phone_spoke_at = models.DateTimeField(null=True, blank=True)
    sends_booked_until = models.DateTimeField(null=True, editable=False)  # see `pacing`
    asked_for_text = models.BooleanField(default=False)  # after audio that could not be read
    last_message_at = models.DateTimeField(_("last message"), default=timezone.now)
    preview = models.CharField(max_length=120, blank=True)

    confirmed_at = models.DateTimeField(_("confirmed at"), null=True, blank=True)
    handed_off_at = models.DateTimeField(_("handed off at"), null=True, blank=True)
    taken_at = models.DateTimeField(_("taken at"), null=True, blank=True)
    first_reply_at = models.DateTimeField(_("first human reply"), null=True, blank=True)
    closed_at = models.DateTimeField(_("closed at"), null=True, blank=True)
    # Moves with every change to the session or its messages; open pages poll it.
    updated_at = models.DateTimeField(auto_now=True, db_index=True)

    _as_stored: dict[str, Any] | None = None  # see `track_changes`

    if TYPE_CHECKING:  # the mixin's constructor would make the whole class `Any`

        def __init__(self, *args: Any, **kwargs: Any) -> None: ...

    class Meta:
        verbose_name = _("conversation")
        verbose_name_plural = _("conversations")
        constraints = [
            models.UniqueConstraint(
                fields=["contact", "number"],
                condition=~models.Q(state__in=TERMINAL_STATES),
                name="one_active_session",
            ),
            models.CheckConstraint(condition=models.Q(state__in=State.values), name="known_state"),
        ]
        indexes = [
            models.Index(fields=["contact", "created_at"]),
            models.Index(fields=["state", "last_message_at"]),
            models.Index(
                fields=["notice_due_at"],
                condition=models.Q(notice_due_at__isnull=False),
                name="session_notice_due",
            ),
            models.Index(
                fields=["handed_off_at"],
                condition=models.Q(handed_off_at__isnull=False),
                name="session_handed_off",
            ),
        ]

    def __str__(self) -> str:
        return str(self.contact)

    def __setattr__(self, name: str, value: Any) -> None:
        deleting = name == "id" and value is None
        if name in IDENTITY and self.__dict__.get(name, value) != value and not deleting:
            raise AttributeError(f"{name} is part of a session's identity and cannot change")
        super().__setattr__(name, value)

    def save(self, **options: Any) -> None:
        stored = self._as_stored
        if stored is None or options:
            self._as_stored = None  # some fields may have been left out
            super().save(**options)
            return
        changed = [name for name, value in stored.items() if getattr(self, name) != value]
        super().save(update_fields=[*changed, "updated_at"])
        self.track_changes()

    def get_absolute_url(self) -> str:
        return f"/inbox/{self.pk}/"

    def track_changes(self) -> None:
        """From now on `save()` writes only what differs. Call it under the contact's lock."""
        values = {field.attname: getattr(self, field.attname) for field in self._meta.fields}
        mutable = {name: value for name, value in values.items() if isinstance(value, dict | list)}
        self._as_stored = values | deepcopy(mutable)

    @property
    def current_agent(self) -> str | None:
        return AGENT_OF_STATE.get(self.state)

    @property
    def is_active(self) -> bool:
        return self.state not in TERMINAL_STATES

    @property
    def is_handed_on(self) -> bool:
        return self.outcome in self.LINK_OUTCOMES

    def show(self, message: "Message") -> None:
        """Make it the message that lists show. The caller saves."""
        self.last_message_at = message.created_at
        self.preview = message.preview

    @transition(state, sources_of(State.TRIAGE), State.TRIAGE)
    def triage(self, now: datetime) -> None:
        pass

    @transition(state, sources_of(State.QUALIFYING), State.QUALIFYING)
    def qualify(self, now: datetime) -> None:
        pass

    @transition(state, sources_of(State.DATA_COLLECT), State.DATA_COLLECT)
    def collect(self, now: datetime) -> None:
        pass

    @transition(state, sources_of(State.CONFIRM), State.CONFIRM)
    def present_summary(self, now: datetime) -> None:
        pass

    @transition(state, sources_of(State.HANDOFF_PENDING), State.HANDOFF_PENDING)
    def hand_off(self, now: datetime) -> None:
        self.handed_off_at = self.notice_due_at = now

    @transition(state, sources_of(State.HUMAN), State.HUMAN)
    def take(self, now: datetime) -> None:
        self.taken_at = now

    @transition(state, sources_of(State.CLOSED), State.CLOSED)
    def close(self, now: datetime) -> None:
        self.closed_at = now

    @transition(state, sources_of(State.OUT_OF_SCOPE), State.OUT_OF_SCOPE)
    def decline(self, now: datetime) -> None:
        self.closed_at = now


class Transition(models.Model):
    class Cause(models.TextChoices):
        MESSAGE = "message", _("The customer wrote")
        AGENT = "agent", _("An agent's action code")
        GUARD = "guard", _("A safeguard")
        BOT_OFF = "bot_off", _("The bot is off for this contact")
        TOO_LATE = "too_late", _("The message arrived too late to answer")
        SEND_FAILED = "send_failed", _("A reply was not delivered")
        PHONE = "phone", _("Answered from the company's phone")
        MERGED = "merged", _("Two contacts turned out to be one person")
        IDLE = "idle", _("The customer went silent")
        OPERATOR = "operator", _("An operator's action")
        FORCE_CLOSE = "force_close", _("Closed by force")
        ASSIGNMENT = "assignment", _("Assigned to a person")
        TRANSFER = "transfer", _("Transferred to a department")
        RETURN = "return", _("Returned to the bot")

    session = models.ForeignKey(Session, models.CASCADE, related_name="transitions")
    source = models.CharField(_("from"), max_length=16, choices=State)
    target = models.CharField(_("to"), max_length=16, choices=State)
    cause = models.CharField(_("cause"), max_length=16, choices=Cause)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, db_index=False
    )
    note = models.TextField(_("note"), blank=True)
    turn = models.UUIDField(null=True, blank=True)
    at = models.DateTimeField(_("when"), default=timezone.now)

    class Meta:
        verbose_name = _("transition")
        verbose_name_plural = _("transitions")
        ordering = ["id"]
        indexes = [
            models.Index(fields=["at"], condition=models.Q(cause="operator"), name="operator_acts")
        ]

    def __str__(self) -> str:
        return f"{self.source} → {self.target}"

    @property
    def actor(self) -> str:
        if self.user:
            return self.user.username
        return "bot" if self.turn else "system"


class OutOfPortfolioDemand(models.Model):
    session = models.OneToOneField(
        Session, models.CASCADE, related_name="demand", verbose_name=_("conversation")
    )
    service = models.CharField(_("service"), max_length=500)
    created_at = models.DateTimeField(_("created at"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("out-of-portfolio request")
        verbose_name_plural = _("out-of-portfolio requests")

    def __str__(self) -> str:
        return self.service
