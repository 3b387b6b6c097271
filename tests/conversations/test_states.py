import uuid
from itertools import product

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from conversations.models import Session, Transition
from conversations.sessions import lifecycle
from conversations.states import IllegalTransition, LostRace, State

EDGES = {
    "NEW": "TRIAGE",
    "TRIAGE": "TRIAGE QUALIFYING HANDOFF_PENDING OUT_OF_SCOPE CLOSED",
    "QUALIFYING": "QUALIFYING DATA_COLLECT HANDOFF_PENDING CLOSED",
    "DATA_COLLECT": "DATA_COLLECT CONFIRM HANDOFF_PENDING CLOSED",
    "CONFIRM": "DATA_COLLECT HANDOFF_PENDING CLOSED",
    "HANDOFF_PENDING": "HUMAN",
    "HUMAN": "CLOSED",
}
LEGAL = {(source, target) for source, targets in EDGES.items() for target in targets.split()}


def move(session, target):
    with transaction.atomic():
        lifecycle.move(session, target, lifecycle.Why(Transition.Cause.OPERATOR, timezone.now()))


@pytest.fixture
def session(customer):
    customer.write("Oi")
    return customer.session


def in_state(session, state):
    Session.objects.filter(pk=session.pk).update(state=state)
    return Session.objects.get(pk=session.pk)


def test_of_the_81_pairs_only_the_19_edges_are_followed_and_logged(session):
    pairs, followed = list(product(State, State)), set()
    Transition.objects.all().delete()
    for source, target in pairs:
        try:
            move(in_state(session, source), target)
            followed.add((source, target))
        except IllegalTransition:
            target = source
        assert Session.objects.get().state == target
    assert (len(pairs), len(LEGAL)) == (81, 19)
    assert followed == LEGAL == set(Transition.objects.values_list("source", "target"))


def test_a_lost_race_is_not_an_illegal_edge(session):
    stale = in_state(session, State.TRIAGE)
    move(Session.objects.get(), State.QUALIFYING)
    with pytest.raises(LostRace):
        move(stale, State.CLOSED)
    assert Session.objects.get().state == State.QUALIFYING


def test_identity_cannot_change(session):
    changes = {
        "id": uuid.uuid4(),
        "phone_number": "5511900000000",
        "whatsapp_instance": "other",
        "created_at": timezone.now(),
        "previous_session": session,
    }
    for name, value in changes.items():
        with pytest.raises(AttributeError, match="identity"):
            setattr(session, name, value)
    session.refresh_from_db()


def test_the_database_allows_one_active_session_per_contact_and_number(session):
    with pytest.raises(IntegrityError):
        Session.objects.create(contact=session.contact, number=session.number)
