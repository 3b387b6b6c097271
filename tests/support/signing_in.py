"""Signs a browser in without the login page, which has tests of its own."""

from django.conf import settings
from django.test import Client


def sign_in(page, live_server, user):
    client, name = Client(), settings.SESSION_COOKIE_NAME
    client.force_login(user)
    cookie = {"name": name, "value": client.cookies[name].value, "url": live_server.url}
    page.context.add_cookies([cookie])
