"""Finding a Mercado Livre buyer, who has no record of their own, by what is stored about them."""

from dataclasses import dataclass

from django.db.models import Q

from sac.models import Claim, Draft, Question, Thread

LISTED = 50


@dataclass(frozen=True)
class Buyer:
    id: str
    sign: str  # what matched, for whoever must tell two buyers apart


def buyers_matching(query: str) -> list[Buyer]:
    """By their id, a question's, sale's or claim's id, or their words."""
    if not (query := query.strip().removeprefix("#")):
        return []
    theirs = Q(buyer_id=query)
    drafts = Draft.objects.filter(kind=Draft.Kind.POST_SALE, buyer_text__icontains=query)
    questions = Question.objects.filter(theirs | Q(external_id=query) | Q(text__icontains=query))
    threads = Thread.objects.filter(
        theirs | Q(pack_id=query) | Q(pack_id__in=drafts.values("external_id"))
    )
    claims = Claim.objects.filter(theirs | Q(external_id=query))
    signs: dict[str, str] = {}
    for rows, sign in ((questions, "text"), (claims, "title"), (threads, "pack_id")):
        newest = rows.exclude(buyer_id="").order_by("-pk").values_list("buyer_id", sign)
        signs = dict(newest[:LISTED]) | signs
    return [Buyer(*found) for found in signs.items()][:LISTED]
