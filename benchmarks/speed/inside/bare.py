"""The webhook's baseline: a view that inserts one row, on the product's server and pool."""

import sys

from django.conf import settings
from django.db import connection, models
from django.http import HttpRequest, HttpResponse
from django.urls import re_path

from config.server import serve


class Row(models.Model):
    body = models.TextField()

    class Meta:
        app_label = "bare"

    def __str__(self) -> str:
        return self.body


def insert(request: HttpRequest) -> HttpResponse:
    Row.objects.create(body=request.body.decode())
    return HttpResponse()


urlpatterns = [re_path("", insert)]

if __name__ == "__main__":
    settings.ROOT_URLCONF = __name__
    settings.MIDDLEWARE = [
        "django.middleware.security.SecurityMiddleware",
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.common.CommonMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
    ]
    with connection.schema_editor() as editor:
        editor.create_model(Row)
    serve("127.0.0.1", int(sys.argv[-1]))
