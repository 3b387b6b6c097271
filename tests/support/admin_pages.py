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
        elif attributes.get("type") == "checkbox" and name and "value" in attributes:
            ticked = self.values.setdefault(name, [])
            ticked += [attributes["value"]] if "checked" in attributes else []
        elif tag == "input" and name and attributes.get("type") == "checkbox":
            self.values[name] = "on" if "checked" in attributes else ""
        elif tag == "input" and name and attributes.get("type") == "radio":
            self.values |= {name: attributes["value"]} if "checked" in attributes else {}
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


def inputs_of(response):
    page = _Inputs()
    page.feed(response.text)
    return page.values


def submit(client, url, /, **changes):
    return client.post(url, inputs_of(client.get(url)) | changes)
