"""Conversations full of a marker word, in a department that has no members."""

from datetime import timedelta
from uuid import uuid4

from django.core.files.base import ContentFile
from django.utils import timezone

from agents.models import Trace
from conversations.models import Attachment, Contact, OutOfPortfolioDemand, Session
from core.models import AuditEntry, Department
from handoff.models import Note, SalesRecord
from sac.models import Account, Claim, Draft, KeptAnswer, Question
from tests.support.drafts import question, question_draft, seller
from tests.support.inbox import conversation, say

MARKER = "zebu"


def plant(state, operator=None, **fields):
    """One with a row of every kind that a page can show."""
    earlier, turn = timezone.now() - timedelta(hours=1), uuid4()
    session = conversation(
        f"Dona {MARKER}",
        state,
        operator=operator,
        department=Department.objects.get_or_create(code="hidden", name="Financeiro")[0],
        summary=MARKER,
        service=MARKER,
        cadastral_data={"nome": MARKER},
        qualification_data={"cor": MARKER},
        unread=1,
        waiting_since=earlier,
        handed_off_at=earlier,
        confirmed_at=earlier,
        **fields,
    )
    say(session, MARKER, "bot", "failed", turn=turn, needs_attention=True)
    say(session, MARKER, "operator", "sent", operator=operator)
    Attachment.objects.create(
        message=say(session, MARKER, kind="document"),
        file=ContentFile(MARKER.encode(), "file.txt"),
        name=f"{MARKER}.txt",
        status="stored",
    )
    Session.objects.filter(pk=session.pk).update(created_at=earlier)
    session.transitions.create(
        source="TRIAGE", target="HUMAN", cause="operator", user=operator, note=MARKER, turn=turn
    )
    Note.objects.create(session=session, text=MARKER, kind="transfer", recipient=operator)
    OutOfPortfolioDemand.objects.create(session=session, service=MARKER)
    SalesRecord.objects.create(session=session, target="hubspot", status="failed", cause=MARKER)
    AuditEntry.objects.create(action="SESSION_TAKEN", external_id=str(session.pk))
    Trace.objects.create(
        turn=turn,
        subject=str(session.pk),
        task=MARKER,
        output=MARKER,
        detail=MARKER,
        verdict="knowledge_missing",
        input_tokens=7,
    )
    return session


def plant_before(visible):
    """An earlier conversation of the same contact, which `visible` quotes."""
    session = plant("CLOSED", closed_at=timezone.now())
    session.messages.filter(author="operator").update(provider_id="quoted")
    session.messages.update(contact=visible.contact)
    Session.objects.filter(pk=session.pk).update(contact=visible.contact)
    Contact.objects.filter(pk=session.contact_id).delete()
    say(visible, "E isto?", refers_to="quoted")
    return session


def plant_store():
    """A store of the same department, with a draft, a claim and its answers."""
    Account.objects.filter(pk=seller().pk).update(department=Department.objects.get(code="hidden"))
    due_at = timezone.now() + timedelta(days=1)
    kept = KeptAnswer.objects.create(account=seller(), question=MARKER, answer=MARKER)
    return {
        "draft": [question_draft(MARKER, MARKER).pk],
        "claim": [
            Claim.objects.create(account=seller(), external_id="7", title=MARKER, due_at=due_at).pk
        ],
        "answer": [question(MARKER, applied=True, answer=MARKER, pattern=MARKER).pk for _ in "12"],
        "kept": [kept.pk],
    }


def uproot():
    for model in (Draft, Claim, Question, KeptAnswer):
        model.objects.all().delete()
    ids = [str(pk) for pk in Session.objects.filter(summary=MARKER).values_list("pk", flat=True)]
    Trace.objects.filter(subject__in=ids).delete()
    AuditEntry.objects.filter(external_id__in=ids).delete()
    Session.objects.filter(pk__in=ids).delete()
    Contact.objects.filter(name__contains=MARKER).delete()
