"""Departments, and the people who take their conversations in turn."""

from conversations.models import Session
from core.models import Department
from handoff.actions.team import availability


def department(code, *members, **fields):
    created = Department.objects.create(code=code, name=code.capitalize(), **fields)
    created.members.set(members)
    return created


def in_turns(code, *members, **fields):
    return department(code, *members, assign="round_robin", **fields)


def arrive(*users):
    for user in users:
        availability.set_available(user, True)


def owners(*sessions):
    rows = [Session.objects.get(pk=session.pk) for session in sessions]
    return [row.operator and row.operator.username for row in rows]
