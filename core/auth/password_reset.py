"""A forgotten password: Django's views and tokens, with the e-mail sent through the outbox."""

from datetime import timedelta
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.contrib.auth import views as auth
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from core import audit, mail, outbox
from core.auth.signing_in import remember_browser, throttled, too_many_attempts
from core.auth.throttling import Allowance, client_address, spend_all
from core.models import User

JOB = "password_reset.email"
PERIOD = timedelta(hours=1)
PER_MAILBOX, PER_ADDRESS = 3, 10


class ResetForm(PasswordResetForm):
    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        users = self.get_users(self.cleaned_data["email"])
        user_ids: list[int | None] = [user.pk for user in users]
        # A job for nobody too, so that the time taken does not tell who has an account.
        for user_id in user_ids or [None]:
            outbox.enqueue(JOB, provider="smtp", user_id=user_id)


def send_link(*, user_id: int | None) -> None:
    """The token is made here, so that it is never stored."""
    user = User.objects.filter(pk=user_id or 0, is_active=True).exclude(email="").first()
    if user is None:
        return
    uid, token = urlsafe_base64_encode(b"%d" % user.pk), default_token_generator.make_token(user)
    link = settings.PUBLIC_URL + reverse("password_reset_confirm", args=[uid, token])
    with translation.override(settings.LANGUAGE_CODE):
        subject = _("Choose a new password")
        body = render_to_string("email/password_reset.txt", {"user": user, "link": link})
    mail.send(user.email, subject, body, mail_id=uuid4().hex)


class ResetView(auth.PasswordResetView):
    form_class = ResetForm
    template_name = "registration/reset.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.EMAIL_ENABLED:
            return render(request, "registration/reset_unavailable.html")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        mailbox = form.cleaned_data["email"].casefold()
        allowances = [
            Allowance(f"reset address {client_address(self.request)}", PER_ADDRESS, PERIOD),
            Allowance(f"reset mailbox {mailbox}", PER_MAILBOX, PERIOD),
        ]
        if wait := spend_all(allowances):
            form.add_error(None, too_many_attempts(wait))
            return throttled(self.form_invalid(form), wait)
        return super().form_valid(form)


class ConfirmView(auth.PasswordResetConfirmView):
    template_name = "registration/reset_confirm.html"

    def get_user(self, uidb64: str) -> Any:
        user = super().get_user(uidb64)
        return user if user and user.is_active else None

    @transaction.atomic
    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        audit.record("PASSWORD_RESET", actor=form.user, external_id=form.user.pk)
        remember_browser(response, form.user.get_username())
        return response
