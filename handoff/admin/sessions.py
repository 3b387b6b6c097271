"""Conversations, contacts and out-of-portfolio demand in the admin, for every role."""

import uuid
from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, QuerySet, Subquery, TextField
from django.db.models.functions import Coalesce
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.decorators import display

from agents.models import Parameter, RegistrationField, Service
from conversations.models import Contact, OutOfPortfolioDemand, Session
from conversations.sessions.selectors import as_written, sessions_of
from conversations.states import BOT_STATES, State
from core.admin_base import ReadOnlyAdmin, RoleAdmin, has_role
from core.models import Role
from handoff import access
from handoff.actions import caveats
from handoff.actions.contact import set_never_bot
from handoff.admin import session_actions
from handoff.guards import user_of

STATE_COLOURS = {
    **dict.fromkeys(State, ""),  # Unfold shows the raw code of a state that is not listed
    **dict.fromkeys(BOT_STATES, "info"),
    State.HANDOFF_PENDING: "warning",
    State.HUMAN: "success",
}


@admin.register(Session)
class SessionAdmin(ReadOnlyAdmin):
    view_role = Role.OPERATOR
    list_display = ["contact", "stage", "handoff_reason", "wanted", "operator", "last_message_at"]
    list_filter = ["state", "handoff_reason", "abandoned", "number", "operator", "created_at"]
    list_select_related = ["contact", "operator"]
    search_fields = ["contact__name", "phone_number", "service", "service_name", "summary"]
    ordering = ["-last_message_at"]
    fields = ["contact"]  # the page has no form of the model's; its template shows the rest
    change_form_template = "admin/conversations/session/page.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Session]:
        name = Subquery(Service.objects.filter(code=OuterRef("service")).values("name"))
        return access.sessions(user_of(request)).annotate(
            service_name=Coalesce(name, "service", output_field=TextField())
        )

    @admin.display(description=_("service"), ordering="service_name")
    def wanted(self, session: Any) -> str:
        return str(session.service_name)

    @display(description=_("state"), ordering="state", label=STATE_COLOURS)  # type: ignore[arg-type]
    def stage(self, session: Session) -> tuple[str, str]:
        return session.state, str(State(session.state).label)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Session], search_term: str
    ) -> tuple[QuerySet[Session], bool]:
        found, duplicates = super().get_search_results(request, queryset, search_term)
        if search_term:  # also a phone in any spelling, or another of the contact's ids
            found |= queryset.filter(pk__in=sessions_of(search_term).values("pk"))
        return found, duplicates

    def get_urls(self) -> list[URLPattern]:
        act = self.admin_site.admin_view(session_actions.act)
        route = path("<uuid:session_id>/do/<slug:action>/", act, name="conversations_session_act")
        return [route, *super().get_urls()]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        session: Session = context["original"]
        thread = as_written(session.messages.select_related("operator"))
        labels = dict(RegistrationField.objects.values_list("key", "label"))
        asked = Parameter.objects.filter(service__code=session.service)
        questions = dict(asked.values_list("key", "question"))
        context |= {
            "thread": thread,
            "last_seen_message_id": max((message.pk for message in thread), default=0),
            "transitions": session.transitions.select_related("user"),
            "collected": [
                *((questions.get(k, k), value) for k, value in session.qualification_data.items()),
                *((labels.get(key, key), value) for key, value in session.cadastral_data.items()),
            ],
            "may_take": session.is_active and session.state != State.HUMAN,
            "is_owner": session.state == State.HUMAN and session.operator == request.user,
            "may_force": session.is_active and has_role(request, Role.ADMIN),
            "close_caveats": caveats.caveats(session),
            "force_caveats": caveats.caveats(session, by_force=True),
            "idempotency_key": uuid.uuid4(),
            "unsent_text": session_actions.unsent_text(request, session.pk),
        }
        response: HttpResponse = super().render_change_form(request, context, *args, **kwargs)
        return response


@admin.register(Contact)
class ContactAdmin(RoleAdmin):
    view_role = change_role = Role.OPERATOR
    add_role = None
    list_display = ["__str__", "phone", "never_bot", "created_at"]
    list_filter = ["never_bot"]
    search_fields = ["name", "phone", "ids__key"]
    ordering = ["-id"]
    fields = ["name", "never_bot", "phone", "created_at", "conversations"]
    readonly_fields = ["phone", "created_at", "conversations"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Contact]:
        return access.contacts(user_of(request)).filter(merged_into=None)

    @admin.display(description=_("conversations"))
    def conversations(self, contact: Contact) -> str:
        return format_html(
            '<a class="text-primary-600" href="{}?contact__id__exact={}">{}</a>',
            reverse("admin:conversations_session_changelist"),
            contact.pk,
            _("See this contact's conversations"),
        )

    def save_model(self, request: HttpRequest, obj: Any, form: BaseForm, change: bool) -> None:
        user = user_of(request)
        if "never_bot" in form.changed_data and (
            session := access.sessions(user).filter(contact=obj).first()
        ):
            set_never_bot(session.pk, user=user, never_bot=obj.never_bot)
        if form.changed_data:
            obj.save(update_fields=form.changed_data)
            obj.sessions.update(updated_at=timezone.now())  # for open pages

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        """Django's own log would keep the customer's name. The audit trail has the change."""


@admin.register(OutOfPortfolioDemand)
class DemandAdmin(ReadOnlyAdmin):
    view_role = Role.OPERATOR
    list_display = ["service", "session", "created_at"]
    list_filter = ["created_at"]
    list_select_related = ["session__contact"]
    search_fields = ["service"]
    ordering = ["-id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[OutOfPortfolioDemand]:
        return access.within(super().get_queryset(request), user_of(request))
