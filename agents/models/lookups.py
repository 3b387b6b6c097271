from collections.abc import Collection
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.lookups import address, definitions, ownership, showing
from agents.models.catalog import Article, Listed
from core.encryption import SecretField


class Lookup(Listed):
    """A question that an agent may put to one of the company's systems, by s=99."""

    code = models.CharField(_("code"), max_length=100, unique=True)
    description = models.CharField(_("description"), max_length=500)
    url = models.CharField(_("address"), max_length=1000, validators=[address.validate_url])
    headers = SecretField(_("headers"), blank=True, validators=[definitions.validate_headers])
    parameters = models.JSONField(  # each `{key, description}`
        _("parameters"), default=list, blank=True, validators=[definitions.validate_parameters]
    )
    show = models.JSONField(
        _("what the agent may see"), default=list, blank=True, validators=[showing.validate_show]
    )
    owner = models.CharField(
        _("where the owner's phone is (owner)"),
        max_length=300,
        blank=True,
        validators=[ownership.validate_owner],
    )
    public = models.BooleanField(_("anyone may see the answer (public)"), default=False)

    class Meta(Listed.Meta):
        verbose_name = _("lookup")
        verbose_name_plural = _("lookups")

    def __str__(self) -> str:
        return self.code

    def definition(self) -> definitions.Lookup:
        parameters = tuple(definitions.Parameter(**entry) for entry in self.parameters)
        return definitions.Lookup(
            self.code,
            self.description,
            self.url,
            tuple(self.show),
            parameters,
            self.owner,
            self.headers,
        )

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        """Fields are compared only once each is valid, so that one slip gives one message."""
        super().clean_fields(exclude)
        if not {"url", "parameters", "show", "owner"} & set(exclude or ()):
            self._check_together()

    def _check_together(self) -> None:
        problems: dict[str, Any] = {}
        blanks, keys = address.blanks(self.url), {entry["key"] for entry in self.parameters}
        if unknown := blanks - keys - address.OF_CONTACT:
            problems["url"] = _("{%s} is not among the parameters.") % min(unknown)
        if unused := keys - blanks:
            problems["parameters"] = _("The address has no {%s}.") % min(unused)
        if not self.show:
            problems["show"] = _("List at least one field of the answer.")
        if not (self.owner or self.public or blanks & address.OF_CONTACT):
            problems["owner"] = _(
                "Say whose data this shows: give “owner”, put {contact.phone} or "
                "{contact.external_id} in the address, or mark it “public”."
            )
        if self.owner and self.public:
            problems["public"] = _("A lookup with an “owner” is not public. Choose one.")
        if self.active and Article.objects.filter(code__iexact=self.code, active=True).exists():
            problems["code"] = _("A knowledge article has this code.")
        if problems:
            raise ValidationError(problems)
