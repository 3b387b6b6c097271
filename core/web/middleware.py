from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from core.models import Company

View = Callable[[HttpRequest], HttpResponse]

# With `blob:`, an operator hears a voice note before it leaves the browser.
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; media-src 'self' blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'self'"
)
# Unfold runs on Alpine, which evaluates its attributes, and prints its colours in a <style>.
# Inline scripts and every other origin stay forbidden.
ADMIN_CONTENT_SECURITY_POLICY = (
    "default-src 'self'; script-src 'self' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"
)
# Connecting a store posts a form that redirects to Mercado Livre, which form-action would block.
CONNECTS_A_STORE = "/admin/sac/account/"


def content_security_middleware(get_response: View) -> View:
    """Nothing from another origin and no inline script; outside the admin, no eval either."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.path_info.startswith("/admin/"):
            policy = ADMIN_CONTENT_SECURITY_POLICY
            if not request.path_info.startswith(CONNECTS_A_STORE):
                policy += "; form-action 'self'"
            response.headers.setdefault("Content-Security-Policy", policy)
        else:
            response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
            response.headers["X-Frame-Options"] = "SAMEORIGIN"
        return response

    return middleware


def locale_middleware(get_response: View) -> View:
    """Speak the language that the user chose, whatever the browser's, in the company's time."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith("/webhooks/"):  # no person reads the answer
            return get_response(request)
        language, zone = settings.LANGUAGE_CODE, None
        if request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME) in dict(settings.LANGUAGES):
            language = request.COOKIES[settings.LANGUAGE_COOKIE_NAME]
        if request.user.is_authenticated:
            zone = Company.current().timezone
        with translation.override(language), timezone.override(zone):
            return get_response(request)

    return middleware
