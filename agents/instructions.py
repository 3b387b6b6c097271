"""The company's own instructions: one draft per agent, and published versions that never change."""

from dataclasses import dataclass, replace

from django.db import transaction
from django.utils.translation import gettext as _

from agents.models import Instructions
from agents.profile import Profile, current_profile, invalidate_profile
from agents.prompts.instructions import MAX_INSTRUCTIONS
from core import audit
from core.errors import Conflict, Invalid
from core.models import Company, User
from core.text import storable


@dataclass(frozen=True)
class Standing:
    published: Instructions | None
    draft: Instructions | None

    @property
    def published_text(self) -> str:
        return self.published.text if self.published else ""

    @property
    def text(self) -> str:
        return self.draft.text if self.draft else self.published_text

    @property
    def stamp(self) -> str:
        """Names what an editor saw. Every save makes a new row, so any change alters it."""
        return "-".join(str(row.pk if row else 0) for row in (self.published, self.draft))


def standing_of(agent: str) -> Standing:
    rows = Instructions.objects.filter(agent=agent).select_related("author")
    return Standing(
        rows.exclude(number=None).order_by("number").last(), rows.filter(number=None).first()
    )


def draft_profile() -> Profile:
    """The current profile with the drafts in place of the published instructions."""
    profile = current_profile()
    drafts = dict(Instructions.objects.filter(number=None).values_list("agent", "text"))
    if not drafts:
        return profile
    return replace(
        profile,
        instructions={**profile.instructions, **drafts},
        instruction_versions={**profile.instruction_versions, **dict.fromkeys(drafts, "draft")},
    )


@transaction.atomic
def save_draft(agent: str, text: str, user: User, *, seen: str) -> Standing:
    """A text equal to the published one leaves no draft."""
    text, standing = _cleaned(text), _lock(agent, seen)
    if text == standing.text:
        return standing
    _delete_draft(agent)
    if text != standing.published_text:
        Instructions.objects.create(agent=agent, text=text, author=user)
    audit.record("instructions_drafted", actor=user, external_id=agent)
    return standing_of(agent)


@transaction.atomic
def publish(agent: str, text: str, user: User, *, seen: str) -> Instructions:
    text, standing = _cleaned(text), _lock(agent, seen)
    if text == standing.published_text:
        raise Invalid("unchanged", _("There is no change to publish."))
    _delete_draft(agent)
    return _add_version(Instructions(agent=agent, text=text, author=user), standing)


@transaction.atomic
def discard_draft(agent: str, user: User, *, seen: str) -> None:
    if draft := _lock(agent, seen).draft:
        _delete_draft(agent)
        audit.record("instructions_discarded", actor=user, external_id=agent, text=draft.text)


@transaction.atomic
def roll_back(agent: str, number: int, user: User, *, seen: str) -> Instructions:
    """Publishes an earlier text as a new version. Number 0 is no instructions. A draft stays."""
    standing = _lock(agent, seen)
    earlier = Instructions.objects.filter(agent=agent, number=number).first()
    if number and not earlier:
        raise Invalid("unknown_version", _("That version does not exist."))
    text = earlier.text if earlier else ""
    if text == standing.published_text:
        raise Invalid("unchanged", _("There is no change to publish."))
    if text == standing.text:
        _delete_draft(agent)
    version = Instructions(agent=agent, text=text, author=user, restored_from=number)
    return _add_version(version, standing)


def _cleaned(text: str) -> str:
    text = "\n".join(storable(text).splitlines()).strip()
    if len(text) > MAX_INSTRUCTIONS:
        problem = _("The text has %(length)d characters, and the limit is %(limit)d.")
        raise Invalid("too_long", problem % {"length": len(text), "limit": MAX_INSTRUCTIONS})
    return text


def _lock(agent: str, seen: str) -> Standing:
    Company.objects.select_for_update().first()  # an agent may have no row of its own to lock
    standing = standing_of(agent)
    if standing.stamp != seen:
        raise Conflict("stale", _("Someone changed these instructions after you opened them."))
    return standing


def _delete_draft(agent: str) -> None:
    Instructions.objects.filter(agent=agent, number=None).delete()


def _add_version(version: Instructions, standing: Standing) -> Instructions:
    latest = standing.published.number if standing.published else None
    version.number = (latest or 0) + 1
    version.save()
    audit.record(
        "instructions_published",
        actor=version.author,
        external_id=version.agent,
        version=version.number,
        restored_from=version.restored_from,
    )
    invalidate_profile()
    return version
