"""What surrounds each message of a thread: the message it quotes, reactions, and safe links."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator

from conversations.models import Message, Session
from core.models import User
from handoff import access
from handoff.actions import replying

REACTION = Message.Kind.REACTION
_web_address = URLValidator(schemes=["http", "https"])


@dataclass(frozen=True)
class Bubble:
    message: Message
    quoted: Message | None
    reactions: Sequence[Message]

    @property
    def written_at(self) -> datetime:
        return datetime.fromtimestamp(self.message.written_at, UTC)

    @property
    def can_be_quoted(self) -> bool:
        return replying.can_be_quoted(self.message)

    @property
    def map_url(self) -> str:
        place = self.message.details.get("location", {})
        try:
            latitude, longitude = float(place["latitude"]), float(place["longitude"])
        except (KeyError, TypeError, ValueError):
            return ""
        if not (abs(latitude) <= 90 and abs(longitude) <= 180):
            return ""
        return f"https://www.google.com/maps/search/?api=1&query={latitude:.6f},{longitude:.6f}"

    @property
    def answers(self) -> list[tuple[str, str]]:
        """A template would take a Flow's field called "items" for the method."""
        return list(self.message.details.get("form", {}).items())

    @property
    def ad_url(self) -> str:
        url: str = self.message.details.get("referral", {}).get("url", "")
        try:
            _web_address(url)
        except ValidationError:
            return ""
        return url


def bubbles_of(session: Session, messages: Sequence[Message], user: User) -> list[Bubble]:
    """A reaction sits on its target, and has a bubble of its own only if that is not here."""
    chat = access.messages(user).filter(contact=session.contact_id, number=session.number_id)
    here = {message.provider_id for message in messages} - {""}
    wanted = {message.refers_to for message in messages} - {""}
    targets = chat.filter(provider_id__gt="", provider_id__in=wanted).select_related("operator")
    by_id = {target.provider_id: target for target in targets}
    reactions = _standing(list(chat.filter(kind=REACTION, refers_to__in=here | wanted)))
    return [
        Bubble(m, by_id.get(m.refers_to), reactions[m.provider_id])
        for m in messages
        if m.kind != REACTION or (m.refers_to not in here and m in reactions[m.refers_to])
    ]


def _standing(reactions: list[Message]) -> defaultdict[str, list[Message]]:
    """By target: the latest of each side, unless it removes the reaction."""
    reactions.sort(key=lambda r: r.written_at)
    latest = {(r.refers_to, r.author == Message.Author.CUSTOMER): r for r in reactions}
    by_target: defaultdict[str, list[Message]] = defaultdict(list)
    for reaction in latest.values():
        if reaction.text and not reaction.deleted_at:
            by_target[reaction.refers_to].append(reaction)
    return by_target
