"""Questions as Mercado Livre shows them."""

from dataclasses import dataclass
from datetime import datetime
from http import HTTPStatus
from typing import Any

from core.errors import ProviderFailure, TemporaryFailure
from core.payloads import dig, list_at, text_at
from sac.meli import api, values
from sac.models import Account
from sac.snapshots import EarlierQuestion

MAX_EARLIER = 5


@dataclass(frozen=True)
class RemoteQuestion:
    """The defaults describe one that is gone."""

    id: str = ""
    seller_id: str = ""
    item_id: str = ""
    buyer_id: str = ""
    text: str = ""
    asked_at: datetime | None = None
    is_open: bool = False
    is_suspect: bool = False  # held, or marked as spam
    answer: str = ""
    answer_banned: bool = False

    def shows(self, answer: str) -> bool:
        return bool(self.answer) and self.answer.split() == answer.split()


def parse_question(body: Any) -> RemoteQuestion:
    unanswered = text_at(body, "status").upper() == "UNANSWERED"
    banned = text_at(body, "answer", "status").upper() == "BANNED"
    return RemoteQuestion(
        id=values.numeric_id(dig(body, "id")),
        seller_id=values.numeric_id(dig(body, "seller_id")),
        item_id=text_at(body, "item_id")[:32],
        buyer_id=values.numeric_id(dig(body, "from", "id") or dig(body, "buyer_id")),
        text=text_at(body, "text").strip(),
        asked_at=values.moment(dig(body, "date_created")),
        is_open=unanswered and not dig(body, "deleted_from_listing"),
        is_suspect=bool(dig(body, "hold") or dig(body, "suspected_spam")),
        answer="" if banned else text_at(body, "answer", "text"),
        answer_banned=banned,
    )


def read_question(account: Account, question_id: str) -> RemoteQuestion:
    """A deleted question, or another seller's, comes back as gone."""
    try:
        body = api.get(account, f"/questions/{question_id}", params={"api_version": "4"})
    except api.Refused as refusal:
        if refusal.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            return RemoteQuestion()
        raise
    if not text_at(body, "status"):
        raise TemporaryFailure("unreadable_question")  # which is no proof that it is gone
    question = parse_question(body)
    return question if question.seller_id == account.seller_id else RemoteQuestion()


def read_earlier_questions(account: Account, question: RemoteQuestion) -> list[EarlierQuestion]:
    """The buyer's last few on this listing, oldest first. An answer does not wait for them."""
    if not (question.buyer_id and question.item_id and question.asked_at):
        return []
    params = {
        "item": question.item_id,
        "from": question.buyer_id,
        "api_version": "4",
        "sort_fields": "date_created",
        "sort_types": "DESC",
    }
    try:
        body = api.get(account, "/questions/search", params=params)
    except ProviderFailure:
        return []
    earlier = sorted(
        (other.asked_at, other.id, other.text, other.answer)
        for other in map(parse_question, list_at(body, "questions"))
        if (other.item_id, other.buyer_id) == (question.item_id, question.buyer_id)
        and other.id != question.id
        and other.text
        and other.asked_at
        and other.asked_at <= question.asked_at
    )
    return [{"text": text, "answer": answer} for _, _, text, answer in earlier[-MAX_EARLIER:]]
