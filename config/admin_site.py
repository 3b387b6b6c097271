"""How the admin looks and what its navigation lists."""

from typing import Any

from django.apps import apps
from django.contrib import admin
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.translation import gettext_lazy as _

# Each group's models, with their Material Symbols icons. Any other page joins the last group.
GROUPS = [
    (
        _("Service desk"),
        {"Session": "forum", "Contact": "contacts", "OutOfPortfolioDemand": "lightbulb"},
    ),
    (
        _("Mercado Livre"),
        {
            "Draft": "edit_note",
            "Question": "help",
            "KeptAnswer": "bookmark",
            "Account": "store",
            "Application": "extension",
        },
    ),
    (
        _("Company"),
        {
            "Company": "storefront",
            "Service": "sell",
            "Adjustment": "percent",
            "ExtraColumn": "view_column",
            "RegistrationField": "badge",
            "Article": "menu_book",
            "Document": "description",
            "CannedReply": "quickreply",
            "Label": "label",
            "Department": "diversity_3",
            "User": "group",
        },
    ),
    (
        _("Connections"),
        {
            "Number": "chat",
            "Template": "article",
            "Lookup": "manage_search",
            "HubSpot": "handshake",
            "EGestor": "receipt_long",
            "ViaCep": "location_on",
            "WebhookEndpoint": "webhook",
            "ApiToken": "key",
        },
    ),
    (
        _("Records"),
        {
            "AuditEntry": "history",
            "Trace": "neurology",
            "Job": "task_alt",
            "WebhookItem": "move_to_inbox",
        },
    ),
]
TEAL = {
    "50": "#f0fdfa", "100": "#ccfbf1", "200": "#99f6e4", "300": "#5eead4", "400": "#2dd4bf",
    "500": "#0d9488", "600": "#0f766e", "700": "#115e59", "800": "#134e4a", "900": "#0b3b38",
    "950": "#042f2e",
}  # fmt: skip
# The greys of core/static/ui/tokens.css.
GREY = {
    "50": "#f5f7f7", "100": "#eff3f3", "200": "#e3e8e8", "300": "#c9d2d2", "400": "#97a8a9",
    "500": "#58696a", "600": "#46585a", "700": "#3a4849", "800": "#253031", "900": "#141b1c",
    "950": "#0d1213",
}  # fmt: skip


def navigation(request: HttpRequest) -> list[dict[str, Any]]:
    """The pages that this user's role may open."""
    listed = admin.site.get_app_list(request)
    pages = {page["object_name"]: page for app in listed for page in app["models"]}
    if items := pages.get("Service"):
        items["name"] = apps.get_model("core.Company").current().items_label
    is_admin = "Job" in pages
    groups: list[dict[str, Any]] = []
    for title, icons in GROUPS:
        items = [_item(pages.pop(name), icon) for name, icon in icons.items() if name in pages]
        groups.append({"title": title, "items": items})
    inbox = {"title": _("Inbox"), "icon": "inbox", "link": "/inbox/"}
    groups[0]["items"].insert(0, inbox)
    if is_admin:
        buyers = {"title": _("Buyers' data"), "icon": "shield_person", "link": "/admin/buyers/"}
        groups[1]["items"].append(buyers)
        health = {"title": _("System health"), "icon": "monitor_heart", "link": "/operations/"}
        groups[-1]["items"].insert(0, health)
    groups[-1]["items"] += [_item(page, "list") for page in pages.values()]
    return [group for group in groups if group["items"]]


def _item(page: dict[str, Any], icon: str) -> dict[str, Any]:
    return {"title": page["name"], "icon": icon, "link": page["admin_url"]}


def _logo(request: HttpRequest) -> str:
    return static("ui/favicon.svg")


UNFOLD: dict[str, Any] = {
    "SITE_TITLE": "Balcão",
    "SITE_HEADER": "Balcão",
    "SITE_ICON": _logo,
    "SITE_FAVICONS": [{"rel": "icon", "type": "image/svg+xml", "href": _logo}],
    "SITE_URL": "/inbox/",
    "COLORS": {"primary": TEAL, "base": GREY},
    "BORDER_RADIUS": "8px",
    "STYLES": [lambda request: static("ui/admin.css"), lambda request: static("ui/setup.css")],
    "DASHBOARD_CALLBACK": "backoffice.checklist.dashboard",
    "SIDEBAR": {"navigation": navigation},
}
