from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from core.models import Company

View = Callable[[HttpRequest], HttpResponse]

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'self'"
)


def content_security_middleware(get_response: View) -> View:
    """No inline script or style and no eval, except in the admin, whose theme needs them."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not request.path_info.startswith("/admin/"):
            response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
            response.headers["X-Frame-Options"] = "SAMEORIGIN"
        return response

    return middleware


def locale_middleware(get_response: View) -> View:
    """Speak the language that the user chose, whatever the browser's, in the company's time."""

    def middleware(request: HttpRequest) -> HttpResponse:
        language, zone = settings.LANGUAGE_CODE, None
        if request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME) in dict(settings.LANGUAGES):
            language = request.COOKIES[settings.LANGUAGE_COOKIE_NAME]
        if request.user.is_authenticated:
            zone = Company.current().timezone
        with translation.override(language), timezone.override(zone):
            return get_response(request)

    return middleware
