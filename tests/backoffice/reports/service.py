"""A desk with departments, from Monday 10 to Wednesday 12 March 2025.

The company and Vendas are open from 8 to 18, and Financeiro from 13 to 17. Each conversation's
comment gives its first reply and its resolution in minutes: by the clock, then in business hours.
"""

from uuid import uuid4

from conversations.customers.labels import labels_named
from conversations.models import Number, Session
from core.models import Department
from tests.backoffice.reports.data import at, conversation, message, trace
from tests.support.company import set_policy

DAYS = ["mon", "tue", "wed", "thu"]
MOMENTS = {
    "queued": "handed_off_at", "replied": "first_reply_at", "closed": "closed_at",
    "asked": "rating_asked_at",
}  # fmt: skip


def session(began, path, cause="agent", *, labels=(), wrote="", **fields):
    moments = {field: at(fields.pop(name)) for name, field in MOMENTS.items() if name in fields}
    made = conversation(at(began), path, cause, operator=fields.get("by"), **fields)
    Session.objects.filter(pk=made.pk).update(**moments)
    made.labels.set(labels_named(labels))
    if wrote:
        message(made, at(began), author="customer", status="received", text=wrote)
    return made


def chain(*links):
    Session.objects.filter(pk__in=[link.pk for link in links]).update(chain=links[0].pk)
    for link in links[:-1]:
        cause = {"transferred": "transfer", "returned": "return"}[link.outcome]
        link.transitions.filter(target="CLOSED").update(cause=cause)
    for link in links:
        trace(link.created_at, link.pk, (100, 0))


def build(ana, bia):
    set_policy(business_hours=dict.fromkeys(DAYS, "08:00-18:00"))
    sales, _ = Department.objects.get_or_create(code="vendas", name="Vendas")
    finance, _ = Department.objects.get_or_create(
        code="financeiro",
        name="Financeiro",
        business_hours=dict.fromkeys(DAYS, "13:00-17:00"),
        active=False,
    )
    shop, _ = Number.objects.get_or_create(instance="loja")
    with_ana, with_bia = {"by": ana, "department": sales}, {"by": bia, "department": finance}
    passed = {"cause": "transfer", "bot": False}

    # 4, 4; 60, 60
    session("10 09:00", "TPHX", queued="10 09:06", replied="10 09:10", closed="10 10:00",
            outcome="sold", rating=5, asked="10 10:00", labels=["VIP"], **with_ana)  # fmt: skip
    # 210, 30; 240, 60
    session("10 10:00", "TPHX", replied="10 13:30", closed="10 14:00", outcome="resolved",
            asked="10 14:00", labels=["Boleto"], **with_bia)  # fmt: skip
    # Unanswered for 20 minutes in Vendas, then in Financeiro: 130, 20 + 10; 180, 20 + 60
    chain(
        session("11 11:00", "TPHX", closed="11 11:20", outcome="transferred", labels=["VIP"],
                **with_ana),
        session("11 11:20", "TPHX", replied="11 13:10", closed="11 14:00", outcome="sold",
                rating=2, asked="11 14:00", labels=["VIP", "Boleto"], **passed, **with_bia),
    )  # fmt: skip
    # Bia gives it back, the bot confirms an order, Ana closes it after the period:
    # 10, 10; 1020, 30 + 90 + 60
    chain(
        session("12 16:00", "TPHX", replied="12 16:10", closed="12 16:30", outcome="returned",
                **with_bia),
        session("12 16:30", "TQDCPHX", confirmed_at=at("12 16:30"), replied="13 08:30",
                closed="13 09:00", outcome="lost", rating=4, asked="13 09:00", **with_ana),
    )  # fmt: skip
    # Ana gives it back, and the bot says goodbye: 2, 2; no resolution by a person
    chain(
        session("12 09:00", "TPHX", replied="12 09:02", closed="12 09:05", outcome="returned",
                **with_ana),
        session("12 09:05", "TX", closed="12 09:06", outcome="answered", department=sales),
    )  # fmt: skip
    # Began before the period, so no part of it counts.
    earlier = [
        session("09 23:00", "TPHX", closed="10 08:00", outcome="transferred", **with_ana),
        session("10 08:00", "TPHX", replied="10 13:00", closed="10 13:00", outcome="sold",
                rating=1, asked="10 13:00", labels=["VIP"], **passed, **with_bia),
    ]  # fmt: skip
    Session.objects.filter(pk__in=[link.pk for link in earlier]).update(chain=uuid4())
    earlier[0].transitions.filter(target="CLOSED").update(cause="transfer")
    # No department: spam with no reply, and one that still waits.
    session("11 09:00", "TPHX", closed="11 09:01", outcome="spam", by=ana, number=shop)
    session("12 17:00", "TP", number=shop)
    # With the bot alone: resolved, thanked, silent, and thanked in the middle of an order.
    session("11 15:00", "TX", closed="11 15:02", outcome="answered", number=shop)
    session("11 16:00", "TX", "idle", closed="11 17:00", wrote="Muito obrigada!")
    session("11 17:00", "TX", "idle", closed="11 18:00", wrote="Obrigada, mas e o prazo?")
    session("11 18:00", "TQP", "idle", wrote="Obrigado")
