"""Reading a claim, and the resources around it, from Mercado Livre."""

import re
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Any, TypeVar, cast

from django.utils import timezone

from core.errors import PermanentFailure, ProviderFailure
from core.payloads import dig, list_at, text_at
from sac.claims import catalog
from sac.claims.context import (
    ClaimContext,
    ClaimMessage,
    Detail,
    Expectation,
    Offer,
    OfferedAction,
    Reputation,
    Standing,
)
from sac.meli import api, sales, values
from sac.models import Account, Claim

CLAIMS = "/post-purchase/v1/claims"
T = TypeVar("T")


def read_standing(account: Account, claim_id: str) -> Standing | None:
    """None unless the claim exists and this account is its seller."""
    read_at = timezone.now().isoformat()
    try:
        claim = api.get(account, f"{CLAIMS}/{claim_id}")
    except api.Refused as refusal:
        if refusal.status == HTTPStatus.NOT_FOUND:
            return None
        raise
    parties = [row for row in list_at(claim, "players") if dig(row, "role") != "mediator"]
    seller = next((row for row in parties if text_at(row, "user_id") == account.seller_id), None)
    buyers = [row for row in parties if row is not seller]
    if seller is None or dig(seller, "type") == "buyer":  # a store also buys
        return None
    closed, stage = text_at(claim, "status") == "closed", text_at(claim, "stage")
    is_order = text_at(claim, "resource") == "order"
    return Standing(
        read_at=read_at,
        closed=closed,
        type=text_at(claim, "type"),
        stage=stage,
        reason_id=text_at(claim, "reason_id"),
        order_id=values.numeric_id(dig(claim, "resource_id")) if is_order else "",
        buyer_id=values.numeric_id(dig(buyers, 0, "user_id")),
        seller_role=text_at(seller, "role"),
        opened_at=values.iso_date(dig(claim, "date_created")),
        resolution=text_at(claim, "resolution", "reason"),
        offered=[] if closed else _offered(seller, stage),
    )


def read_offers(account: Account, claim_id: str, standing: Standing) -> list[Offer]:
    if catalog.PARTIAL_REFUND not in catalog.offered_names(standing):
        return []
    body = api.get_optional(account, f"{CLAIMS}/{claim_id}/partial-refund/available-offers")
    least, most = _bound(body, "minimum", 1), _bound(body, "maximum", 99)
    return [
        Offer(percentage=int(dig(offer, "percentage")), amount=amount)
        for offer in list_at(body, "available_offers")
        if dig(offer, "percentage") in range(1, 100)
        and least <= dig(offer, "percentage") <= most
        and (amount := values.money(dig(offer, "amount")))
    ]


def read_context(
    account: Account, claim_id: str, standing: Standing, known: dict[str, Any]
) -> tuple[ClaimContext, ProviderFailure | None]:
    """A part that is down keeps its `known` value, and its failure is returned for a retry."""
    failures: list[ProviderFailure] = []

    def part(name: str, empty: T, read: Callable[[], T]) -> T:
        try:
            return read()
        except PermanentFailure:
            return empty
        except ProviderFailure as failure:
            failures.append(failure)
            kept: T = known.get(name, empty)
            return kept

    def get(path: str) -> Any:
        return api.get_optional(account, f"{CLAIMS}/{claim_id}/{path}")

    def history(name: str, read: Callable[[], list[T]]) -> list[T]:
        """It only grows, so an empty one is a reading that was refused."""
        return part(name, [], read) or known.get(name, [])

    role, order_id = standing["seller_role"], standing["order_id"]
    context = ClaimContext(
        standing=standing,
        detail=part("detail", None, lambda: _detail(get("detail"))),
        reason=part("reason", "", lambda: _read_reason(account, standing["reason_id"])),
        messages=history("messages", lambda: _messages(get("messages"), role)),
        expectations=history(
            "expectations", lambda: _expectations(get("expected-resolutions"), role)
        ),
        reputation=part("reputation", None, lambda: _reputation(get("affects-reputation"))),
        offers=part("offers", [], lambda: read_offers(account, claim_id, standing)),
        sale=part("sale", None, lambda: sales.read_sale(account, order_id)) if order_id else None,
    )
    return context, next(iter(failures), None)


def read_signs(claim: Claim) -> ClaimContext:
    """The stored context, with fresh messages and resolutions: where actions leave their signs."""
    context = cast(ClaimContext, dict(claim.context))
    path, role = f"{CLAIMS}/{claim.external_id}", context["standing"]["seller_role"]
    with suppress(PermanentFailure):
        context["messages"] = _messages(api.get(claim.account, f"{path}/messages"), role)
    with suppress(PermanentFailure):
        body = api.get(claim.account, f"{path}/expected-resolutions")
        context["expectations"] = _expectations(body, role)
    return context


def _bound(offers: Any, kind: str, otherwise: float) -> float:
    for row in list_at(offers, "restrictions"):
        if dig(row, "type") == kind and isinstance(limit := dig(row, "percentage"), int | float):
            return limit
    return otherwise


def _offered(seller: Any, stage: str) -> list[OfferedAction]:
    return [
        OfferedAction(
            name=name,
            mandatory=dig(row, "mandatory") is True,
            due_at=values.iso_date(dig(row, "due_date")),
        )
        for row in list_at(seller, "available_actions")
        if re.fullmatch(r"\w{1,64}", name := text_at(row, "action"))
        # In a dispute, only the mediator may be written to.
        and (stage, name) != ("dispute", catalog.MESSAGE_BUYER)
    ]


def _read_reason(account: Account, reason_id: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9]+", reason_id):
        return ""
    return text_at(api.get_optional(account, f"{CLAIMS}/reasons/{reason_id}"), "detail")


def _detail(body: Any) -> Detail | None:
    if not body:
        return None
    return Detail(
        title=text_at(body, "title"),
        description=text_at(body, "description"),
        problem=text_at(body, "problem"),
        responsible=text_at(body, "action_responsible"),
        due_at=values.iso_date(dig(body, "due_date")),
    )


def _author(role: str, seller_role: str) -> str:
    return {seller_role: "seller", "mediator": "mediator"}.get(role, "buyer")


def _messages(body: Any, seller_role: str) -> list[ClaimMessage]:
    # They have no id: a repeated one is told by its hash.
    unique = {text_at(row, "hash") or index: row for index, row in enumerate(list_at(body))}
    messages = [
        ClaimMessage(
            author=_author(text_at(row, "sender_role"), seller_role),
            text=text_at(row, "message"),
            at=values.iso_date(dig(row, "date_created")),
            attachments=[
                text_at(file, "original_filename") or text_at(file, "filename") or text_at(file)
                for file in list_at(row, "attachments")
            ],
            moderated=text_at(row, "status") in ("moderated", "rejected")
            or text_at(row, "message_moderation", "status") == "rejected",
        )
        for row in unique.values()
    ]
    return sorted(messages, key=lambda message: message["at"])


def _expectations(body: Any, seller_role: str) -> list[Expectation]:
    return [
        Expectation(
            author=_author(text_at(row, "player_role"), seller_role),
            resolution=text_at(row, "expected_resolution"),
            status=text_at(row, "status"),
        )
        for row in list_at(body)
    ]


def _reputation(body: Any) -> Reputation | None:
    if not body:
        return None
    return Reputation(
        effect=text_at(body, "affects_reputation"),
        has_incentive=dig(body, "has_incentive") is True,
        due_at=values.iso_date(dig(body, "due_date")),
    )
