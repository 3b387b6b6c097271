from core.outbox import Lane, handler
from sac.claims import advice, reviews, sending
from sac.models import Account


@handler("sac.claim")
def review_claim(account_id: int, claim_id: str | int) -> None:
    """`claim_id` is Mercado Livre's."""
    if account := Account.objects.filter(pk=account_id, active=True).first():
        reviews.refresh(account, str(claim_id))


handler("sac.claim_advice", lane=Lane.MODEL)(advice.advise)
handler("sac.claim_action", give_up_after=sending.SEND_WITHIN, on_failure=sending.give_up)(
    sending.send
)
