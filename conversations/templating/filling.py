"""A template's variables, and the message that their values make. Pure."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from conversations.models import Template
from core.errors import Invalid
from core.payloads import dig, text_at
from core.text import storable

_VARIABLE = re.compile(r"\{\{\s*(\w{1,64})\s*\}\}", re.ASCII)
_REFUSED_SPACING = re.compile(r"[\n\r\t\v\f\x85\u2028\u2029]| {5}")
_SECTIONS = ("header", "body", "footer")
_MAX_LENGTH = {"header": 60, "body": 1024}  # with the values filled in
_FIXED_BUTTONS = ("QUICK_REPLY", "PHONE_NUMBER", "URL", "VOICE_CALL")


@dataclass(frozen=True)
class Variable:
    section: str
    name: str  # a position such as "1", or a word
    after: str = field(default="", compare=False)  # the words that lead to it

    @property
    def key(self) -> str:
        """The header and the body each count from 1."""
        return f"{self.section}.{self.name}"

    @property
    def title(self) -> str:
        if self.name.isdecimal():
            return _("Field %(number)s") % {"number": self.name}
        return self.name.replace("_", " ").capitalize()

    @property
    def blank(self) -> str:
        return f"[{self.title}]"

    @property
    def label(self) -> str:
        """A position says nothing of what goes there, so the words before it come along."""
        label = self.title
        if self.section == "header":
            label = _("%(name)s in the header") % {"name": label}
        if self.name.isdecimal() and self.after:
            label = _("%(name)s (after “%(words)s”)") % {"name": label, "words": self.after}
        return label


@dataclass(frozen=True)
class Section:
    name: str
    text: str

    @property
    def pieces(self) -> list[str | Variable]:
        if self.name not in _MAX_LENGTH:
            return [self.text]
        parts = _VARIABLE.split(self.text)
        return [
            Variable(self.name, part, _last_words(parts[at - 1])) if at % 2 else part
            for at, part in enumerate(parts)
        ]

    @property
    def variables(self) -> list[Variable]:
        """Each once. Meta takes positional values in the order of their numbers."""
        found = list(dict.fromkeys(p for p in self.pieces if isinstance(p, Variable)))
        return sorted(found, key=lambda each: int(each.name) if each.name.isdecimal() else 0)


@dataclass(frozen=True)
class Layout:
    """A template as a form to fill in."""

    template: Template
    sections: list[Section]
    unavailable: str  # why it cannot be sent from here, if it cannot

    @property
    def variables(self) -> list[Variable]:
        return [variable for section in self.sections for variable in section.variables]

    @property
    def text(self) -> str:
        return "\n\n".join(section.text for section in self.sections)


@dataclass(frozen=True)
class Filled:
    text: str  # as the customer reads it
    payload: dict[str, Any]  # Meta's `template` object
    marketing: bool = False


def layout_of(template: Template) -> Layout:
    texts = {text_at(part, "type").lower(): text_at(part, "text") for part in template.components}
    sections = [Section(name, texts[name]) for name in _SECTIONS if texts.get(name)]
    reason = next(filter(None, map(_obstacle, template.components)), "")
    if not reason and not texts.get("body"):
        reason = _("It has no text.")
    return Layout(template, sections, reason)


def fill(template: Template, given: Mapping[str, str]) -> Filled:
    """`given` is by each variable's key. Refuses what Meta would."""
    layout = layout_of(template)
    if layout.unavailable:
        raise Invalid("template_unavailable", layout.unavailable)
    if unknown := given.keys() - {variable.key for variable in layout.variables}:
        message = _("This template has no variable %(name)s.")
        raise Invalid("unknown_variable", message % {"name": storable(min(unknown))[:80]})
    values = {each: _checked(each, given.get(each.key, "")) for each in layout.variables}
    components = [
        {"type": section.name, "parameters": [_parameter(v, values[v]) for v in section.variables]}
        for section in layout.sections
        if section.variables
    ]
    payload: dict[str, Any] = {"name": template.name, "language": {"code": template.language}}
    if components:
        payload["components"] = components
    text = "\n\n".join(_rendered(section, values) for section in layout.sections)
    return Filled(text, payload, marketing=template.category.upper() == "MARKETING")


def _last_words(text: str) -> str:
    return " ".join(text.split()[-3:]).lstrip(".,;:!? ")


def _obstacle(component: Any) -> str:
    kind = text_at(component, "type").lower()
    if kind == "header" and text_at(component, "format").upper() not in ("", "TEXT"):
        return _("Its header needs a file or a location.")
    if kind == "buttons":
        buttons = dig(component, "buttons")
        fixed = isinstance(buttons, list) and all(map(_is_fixed, buttons))
        return "" if fixed else _("One of its buttons needs a value.")
    return "" if kind in _SECTIONS else _("It has parts that cannot be filled in here.")


def _is_fixed(button: Any) -> bool:
    return text_at(button, "type").upper() in _FIXED_BUTTONS and "{{" not in text_at(button, "url")


def _checked(variable: Variable, value: str) -> str:
    if not (value := storable(value).strip()):
        raise Invalid("missing_value", _("Fill in %(name)s.") % {"name": variable.label})
    if _REFUSED_SPACING.search(value):
        message = _("%(name)s cannot have line breaks, tabs or more than four spaces in a row.")
        raise Invalid("bad_value", message % {"name": variable.label})
    return value


def _parameter(variable: Variable, value: str) -> dict[str, str]:
    named = {} if variable.name.isdecimal() else {"parameter_name": variable.name}
    return {"type": "text", "text": value, **named}


def _rendered(section: Section, values: Mapping[Variable, str]) -> str:
    text = "".join(values[p] if isinstance(p, Variable) else p for p in section.pieces)
    if section.variables and len(text) > (limit := _MAX_LENGTH[section.name]):
        message = (
            _("Filled in, the header has %(length)s characters, and the limit is %(limit)s.")
            if section.name == "header"
            else _("Filled in, the text has %(length)s characters, and the limit is %(limit)s.")
        )
        raise Invalid("text_too_long", message % {"length": len(text), "limit": limit})
    return text
