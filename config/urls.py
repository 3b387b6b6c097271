from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView

from core.auth.signing_in import LoginView
from core.web.health import healthz

handler500 = "core.web.failures.server_error"

urlpatterns: list[URLPattern | URLResolver] = [
    path("webhooks/whatsapp/", include("conversations.urls")),
    path("webhooks/mercadolivre/", include("sac.urls")),
    path("healthz", healthz),
    path("", include("backoffice.operations.urls")),
    path("inbox/", include("handoff.inbox.urls")),
    path("inbox/why/", include("handoff.explanations.urls")),
    path("studio/tests/", include("backoffice.evaluation.urls")),
    path("studio/", include("backoffice.studio.urls")),
    path("reports/", include("backoffice.reports.urls")),
    path("api/v1/", include("handoff.api.urls")),
    path("admin/login/", LoginView.as_view()),  # one sign-in page for the whole product
    path("admin/contacts/import/", include("backoffice.contacts.views")),
    path("admin/", include("backoffice.privacy.urls")),
    path("admin/", admin.site.urls),
    path("", include("core.urls")),
    path("", RedirectView.as_view(url="/inbox/")),
]
