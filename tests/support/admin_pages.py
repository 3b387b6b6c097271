"""Uses the admin's forms as a browser does: what the page holds is what gets posted."""

from html.parser import HTMLParser

from django.test import Client

from core.models import User


class _Inputs(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.open = {}, None

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name = attributes.get("name")
        if tag in ("textarea", "select"):
            self.open = tag, name
        elif tag == "option" and "selected" in attributes:
            self.values[self.open[1]] = attributes["value"]
        elif tag == "input" and name and attributes.get("type") == "checkbox":
            self.values[name] = "on" if "checked" in attributes else ""
        elif tag == "input" and name:
            self.values[name] = attributes.get("value") or ""

    def handle_data(self, text):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]] = text.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("textarea", "select"):
            self.open = None


def signed_in(role):
    client = Client()
    client.user = User.objects.create_user(role, role=role)
    client.force_login(client.user)
    client.cookies["django_language"] = "en"
    return client


def submit(client, url, /, **changes):
    page = _Inputs()
    page.feed(client.get(url).text)
    return client.post(url, page.values | changes)
