from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path

from core.health import healthz

urlpatterns: list[URLPattern | URLResolver] = [
    path("healthz", healthz),
    path("webhooks/whatsapp/", include("conversations.urls")),
    path("admin/", admin.site.urls),
]
