"""The sign-in page, which slows down whoever guesses passwords."""

import math
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import views as auth
from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import get_random_string
from django.utils.translation import ngettext

from core.auth.throttling import Allowance, client_address, spend_all

PERIOD = timedelta(minutes=5)
PER_CLIENT, PER_ACCOUNT, PER_ADDRESS = 5, 20, 30
BROWSER_COOKIE, BROWSER_COOKIE_AGE = "balcao_browser", timedelta(days=365)


def too_many_attempts(wait: int) -> ValidationError:
    minutes = math.ceil(wait / 60)
    message = ngettext(
        "Too many attempts. Try again in %(minutes)s minute.",
        "Too many attempts. Try again in %(minutes)s minutes.",
        minutes,
    )
    return ValidationError(message % {"minutes": minutes}, code="throttled")


def throttled(response: HttpResponse, wait: int) -> HttpResponse:
    if wait:
        response.status_code, response["Retry-After"] = 429, wait
    return response


def remember_browser(response: HttpResponse, username: str) -> None:
    """A browser that has proved itself has an allowance of its own, which no stranger can use."""
    response.set_signed_cookie(
        BROWSER_COOKIE,
        get_random_string(16),
        salt=username,
        max_age=BROWSER_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _allowances(request: HttpRequest, username: str) -> list[Allowance]:
    browser = request.get_signed_cookie(
        BROWSER_COOKIE, default=None, salt=username, max_age=BROWSER_COOKIE_AGE
    )
    if browser:
        return [Allowance(f"login browser {browser}", PER_CLIENT, PERIOD)]
    address = client_address(request)
    return [
        Allowance(f"login address {address}", PER_ADDRESS, PERIOD),
        Allowance(f"login client {address} {username}", PER_CLIENT, PERIOD),
        Allowance(f"login account {username}", PER_ACCOUNT, PERIOD),
    ]


class LoginForm(AuthenticationForm):
    request: HttpRequest
    wait = 0

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        # Spent before the password is checked, so that simultaneous guesses all count.
        allowances = _allowances(self.request, self.cleaned_data["username"])
        self.wait = spend_all(allowances)
        if self.wait:
            raise too_many_attempts(self.wait)
        super().clean()
        for allowance in allowances:
            allowance.refund()
        return self.cleaned_data


class LoginView(auth.LoginView):
    form_class = LoginForm

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_valid(form)
        remember_browser(response, form.get_user().get_username())
        return response

    def form_invalid(self, form: Any) -> HttpResponse:
        return throttled(super().form_invalid(form), form.wait)
