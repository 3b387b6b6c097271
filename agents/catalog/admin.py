"""The admin's pages for items, their extra columns, and discounts and charges."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.admin import StackedInline
from unfold.widgets import UnfoldAdminTextareaWidget, UnfoldAdminTextInputWidget

from agents import pricing
from agents.catalog.forms import CatalogForm, ListedAdmin
from agents.catalog.matching import best_matches
from agents.models import Adjustment, ExtraColumn, Parameter, Service
from agents.models.catalog import MAX_EXTRA_TEXT
from agents.price_texts import read_tiers, settled, write_tiers
from core.admin_base import has_role
from core.models import Company, Role

PRICING = ("amount", "per", "unit", "step", "tiers")


def _input(label: Any, help_text: Any = "", **options: Any) -> forms.CharField:
    options.setdefault("widget", UnfoldAdminTextInputWidget)
    return forms.CharField(label=label, help_text=help_text, required=False, **options)


def _extra_inputs() -> dict[str, ExtraColumn]:
    return {f"extra_{column.pk}": column for column in ExtraColumn.objects.filter(active=True)}


class ItemForm(CatalogForm):
    amount = _input(_("Amount (R$)"), _("Such as 89,90."))
    per = _input(_("For how many"), _("1000 for a price by the thousand. Blank means one."))
    unit = _input(_("Unit"), _("Such as m², kg or cartões."), max_length=pricing.MAX_UNIT)
    step = _input(
        _("Sold in multiples of"),
        _("0,01 allows fractions. Blank means the same as “for how many”."),
    )
    tiers = _input(
        _("Prices for larger quantities"),
        _("One per line. “5000: 74,90” means that from 5,000 on, the amount is R$ 74,90."),
        widget=UnfoldAdminTextareaWidget,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        item = self.instance
        self.columns = {name: c.name for name, c in _extra_inputs().items() if name in self.fields}
        self.initial.update({name: item.extras.get(c, "") for name, c in self.columns.items()})
        if item.pricing:
            stored = pricing.from_data(item.pricing)
            self.initial.update(
                amount=pricing.quantity_text(stored.amount, 2),
                per=pricing.quantity_text(stored.per) if "per" in item.pricing else "",
                unit=stored.unit,
                step=pricing.quantity_text(stored.step) if "step" in item.pricing else "",
                tiers=write_tiers(stored.tiers),
            )

    def _number(self, name: str) -> Any:
        if not (text := self.cleaned_data[name].removeprefix("R$").strip()):
            return None
        if not (number := pricing.brazilian_number(text)) and (name != "amount" or number is None):
            raise ValidationError(_("Write a number above zero, like 1000 or 89,90."))
        return number

    def clean_amount(self) -> Any:
        return self._number("amount")

    def clean_per(self) -> Any:
        return self._number("per")

    def clean_step(self) -> Any:
        return self._number("step")

    def clean_tiers(self) -> list[dict[str, Any]]:
        tiers = read_tiers(self.cleaned_data["tiers"])
        return [{"from": tier.start, "amount": tier.amount} for tier in tiers]

    def clean(self) -> dict[str, Any]:
        data, item = super().clean(), self.instance
        if self.errors:
            return data
        given = {name: data[name] for name in PRICING if data[name] not in (None, "", [])}
        if given and "amount" not in given:
            given["amount"] = pricing.bare_amount(data["price"])
            if given["amount"] is None:
                raise ValidationError({"amount": _("Give the amount that quotes should use.")})
        typed = pricing.to_data(pricing.from_data(given)) if given else {}
        price, stored = settled((item.price, item.pricing), data["price"], typed)
        # Tiers that are in sight are not dropped unseen: the model asks to make the two agree.
        data["price"], item.pricing = price, typed if "tiers" in typed else stored
        extras = item.extras | {column: data[name] for name, column in self.columns.items()}
        item.extras = {column: text for column, text in extras.items() if text}
        return data


class ParameterInline(StackedInline):
    model = Parameter
    form = CatalogForm
    fields = ["question", "key", "choices", "position", "active"]
    extra = 0
    can_delete = False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return has_role(request, Role.SUPERVISOR)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_change_permission(request)


@admin.register(Service)
class ServiceAdmin(ListedAdmin):
    form = ItemForm
    list_display = ["name", "code", "category", "shown_price", "turnaround", "active"]
    list_filter = ["active", "category"]
    search_fields = ["name", "code"]
    inlines = [ParameterInline]

    @admin.display(description=_("price"))
    def shown_price(self, item: Service) -> str:
        return pricing.price_text(item.price, item.pricing)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        about = ["name", "code", "category", "description", "aliases", "price", "turnaround"]
        sums = _(
            "Only for a price by unit, by lot or by quantity. "
            "With these filled in, the price above can stay blank."
        )
        fieldsets: list[Any] = [
            (None, {"fields": [*about, "position", "active"]}),
            (
                _("How quotes are computed"),
                {"description": sums, "fields": [("amount", "per"), ("unit", "step"), "tiers"]},
            ),
        ]
        if extras := list(_extra_inputs()):
            fieldsets.append((_("Extra columns"), {"fields": extras}))
        return fieldsets

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kw: Any
    ) -> Any:
        readers = {True: _("The agents may read it."), False: _("Only the team sees it.")}
        inputs = {
            name: _input(column.name, readers[column.for_agents], max_length=MAX_EXTRA_TEXT)
            for name, column in _extra_inputs().items()
        }
        kw["form"] = type("ItemForm", (ItemForm,), inputs)
        return super().get_form(request, obj, change, **kw)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Service], search_term: str
    ) -> Any:
        """What has the words as typed, inactive items too; failing that, what the agents find."""
        found, repeats = super().get_search_results(request, queryset, search_term)
        if search_term and not found.exists():
            found = queryset.filter(pk__in=best_matches(search_term, 50))
        return found, repeats

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"title": Company.current().items_label})


class ExtraColumnForm(CatalogForm):
    fixed = ("name",)  # items hold their texts under it


@admin.register(ExtraColumn)
class ExtraColumnAdmin(ListedAdmin):
    form = ExtraColumnForm
    list_display = ["name", "for_agents", "active"]
    fields = ["name", "for_agents", "position", "active"]


class AdjustmentForm(CatalogForm):
    class Meta:
        localized_fields = ["percent", "amount", "free_from"]
        help_texts = CatalogForm.Meta.help_texts | {
            "label": _("As the customer reads it in a quote, such as “Desconto no Pix”."),
            "percent": _("Of the sum of the items. Negative for a discount: -5 takes off 5%."),
            "amount": _("Instead of a percentage. Negative for a discount."),
            "free_from": _("The charge is waived when the items come to this much."),
            "when": _("The agents read this, such as “O cliente paga por Pix”."),
        }


@admin.register(Adjustment)
class AdjustmentAdmin(ListedAdmin):
    form = AdjustmentForm
    list_display = ["label", "code", "percent", "amount", "free_from", "active"]
    fields = ["label", "code", "percent", "amount", "free_from", "when", "position", "active"]
