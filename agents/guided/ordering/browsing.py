"""A catalog too large to list: its categories, and the items that a conversation has met."""

import re
from dataclasses import replace

from agents.briefing import Briefing
from agents.catalog import narrowed
from agents.guided import menus
from agents.guided.understanding.language import plain
from agents.profile import Profile, Service

BY_CATEGORY = "Escreva o nome do que você procura, ou escolha uma categoria:"
_REMEMBERED_REPLIES = 4


def with_items_shown(briefing: Briefing) -> Briefing:
    """A number or a yes refers to an item that the customer's own words would not find."""
    profile = briefing.profile
    if not profile.large_catalog:
        return briefing
    replies = [line.text for line in reversed(briefing.history) if line.author == "bot"]
    labels = [
        label
        for text in replies[:_REMEMBERED_REPLIES]
        for label in (*menus.options(text).values(), *re.findall(r"\*([^*\n]+)\*", text))
    ]
    codes = re.findall(r"(?m)\(([^()]+)\)$", "\n".join(labels))
    shown = narrowed(profile, names=[*labels, *codes]).services
    services = tuple(dict.fromkeys([*profile.services, *shown]))
    return replace(briefing, profile=replace(profile, services=services))


def category_menu(profile: Profile, start: int = 0) -> str:
    return f"{BY_CATEGORY}\n{menus.paged(profile.categories, start)}"


def chosen_category(profile: Profile, asked: str, text: str) -> str | None:
    picked = menus.options(asked).get(menus.position(text) or -1) if BY_CATEGORY in asked else None
    return next((c for c in profile.categories if plain(c) == plain(picked or text)), None)


def items_of(profile: Profile, category: str) -> list[Service]:
    found = narrowed(profile, text=category).services
    return [service for service in found if service.category == category] or list(found)


def closest(profile: Profile, text: str) -> list[Service]:
    """The catalog's own search, which also knows unfinished words and those spelt by ear."""
    return list(narrowed(profile, text=text).services) if profile.large_catalog else []
