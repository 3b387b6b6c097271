"""A session's summary: written at once from stored data, then improved by the model."""

import uuid

from django.db import transaction

from agents import engine, retrieval
from agents.llm import chat
from agents.llm.traces import trace_of
from agents.prices.quotes import Quote
from agents.pricing import reais
from agents.profile import Profile, current_profile
from conversations import briefings, replies
from conversations.customers.contacts import lock_session
from conversations.models import Message, Session
from conversations.models.contacts import NAME_KEY
from core import outbox

QUOTED_MESSAGES = 3


def write_summary(session: Session, *, ask_model: bool = True) -> None:
    """The caller holds the contact's lock, and saves the session."""
    session.summary = _from_stored_data(session, current_profile())
    if ask_model and chat.is_configured():
        outbox.enqueue("conversations.summarize", provider="model", session_id=str(session.pk))


def summarize_with_model(*, session_id: str) -> None:
    """A failure is not retried: the stored summary stands."""
    session = Session.objects.get(pk=session_id)
    history = briefings.lines(briefings.recent_messages(session))
    completion = engine.summarize(current_profile(), briefings.facts_of(session), history)
    with transaction.atomic():
        session = lock_session(session_id)
        trace_of(completion, uuid.uuid4(), session_id, contact_id=session.contact_id).save()
        if completion.output:
            session.summary = completion.output
            session.save(update_fields=["summary", "updated_at"])


def _from_stored_data(session: Session, profile: Profile) -> str:
    registered = session.cadastral_data.get(NAME_KEY) or session.contact.registered_name
    name = registered or session.contact.name or "Cliente"
    context = ", ".join(filter(None, [session.empresa_detectada, session.segment]))
    who = f"{name} ({context})" if context else name
    if not session.service:
        written = session.messages.filter(author=Message.Author.CUSTOMER, deleted_at=None)
        written = written.exclude(handled_by=Message.Handler.NO_REPLY_DUE).order_by("-id")
        quotes = [f"“{m.content[:200]}”" for m in written[:QUOTED_MESSAGES]]
        return f"{who} escreveu: {' '.join(reversed(quotes))}" if quotes else f"Conversa com {who}."

    facts = briefings.facts_of(session)
    request = replies.describe_request(facts, retrieval.with_items(profile, facts))
    if facts.quote and (total := Quote.from_json(facts.quote).total) is not None:
        request += f". Orçamento: {reais(total)}"
    needed = [field for field in profile.fields if field.required]
    given = sum(field.key in session.cadastral_data for field in needed)
    progress = f"com {given} de {len(needed)} campos, não confirmado"
    return f"{who} quer {request}. Cadastro {'confirmado' if session.confirmed_at else progress}."
