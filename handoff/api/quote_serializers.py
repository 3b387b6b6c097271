"""The wire shapes of a conversation's items and their quote. Amounts are text, such as "164.90"."""

from typing import Any

from rest_framework import serializers as fields

Stored = fields.Serializer[dict[str, Any]]


class Number(fields.FloatField):
    """As it is stored: 1000 does not become 1000.0."""

    def to_representation(self, value: float) -> Any:
        return value


class ItemSerializer(Stored):
    servico = fields.CharField()
    quantidade = Number(allow_null=True)
    qualification_data = fields.DictField()


class QuoteLineSerializer(Stored):
    servico = fields.CharField()
    name = fields.CharField()
    quantidade = Number(allow_null=True)
    unit = fields.CharField(allow_blank=True)
    price = fields.CharField(allow_null=True, help_text="Of `per` units.")
    per = Number()
    amount = fields.CharField(allow_null=True, help_text="Null while it is to be quoted.")


class QuoteAdjustmentSerializer(Stored):
    code = fields.CharField()
    label = fields.CharField()  # type: ignore[assignment]
    percent = Number(allow_null=True)
    amount = fields.CharField(allow_null=True, help_text="Negative for a discount.")


class QuoteSerializer(Stored):
    lines = QuoteLineSerializer(many=True)
    adjustments = QuoteAdjustmentSerializer(many=True)
    total = fields.CharField(allow_null=True, help_text="Null while a line is to be quoted.")
