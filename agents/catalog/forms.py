"""What the admin's pages for the company's lists have in common."""

from typing import Any

from django.db.models import Max
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from core.admin_base import RoleAdmin
from core.forms import CompanyDataForm
from core.models import Role


class CatalogForm(CompanyDataForm):
    fixed: tuple[str, ...] = (
        "code",
        "key",
    )  # conversations hold their item and answers under these

    class Meta:
        help_texts = {
            "code": _("A short name that never changes. Customers do not see it."),
            "key": _("The answer is stored under this name: letters, digits and underscores."),
            "aliases": _("Other words that customers use for it."),
            "price": _("As customers should read it. The bot quotes no price that is not yours."),
            "question": _("As the customer will read it."),
            "choices": _("Leave this blank to accept any answer."),
            "type": _("Decides how the answer is checked."),
            "title": _("The agents see the title, and ask for the content when they need it."),
            "position": _("Lower numbers come first."),
            "active": _("Turn this off instead of deleting. Past conversations keep their data."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            for name in self.fields.keys() & set(self.fixed):
                self.fields[name].disabled = True


class ListedAdmin(RoleAdmin):
    view_role = add_role = change_role = Role.SUPERVISOR
    form = CatalogForm
    list_filter = ["active"]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        last = self.get_queryset(request).aggregate(last=Max("position"))["last"]
        return {"position": 0 if last is None else last + 1}
