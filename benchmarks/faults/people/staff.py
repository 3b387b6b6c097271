"""Two supervisors at work, often on the same conversation."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import Any

from benchmarks.faults.people.client import Client

WITH_PEOPLE = ("HANDOFF_PENDING", "HUMAN")


class Staff:
    def __init__(self, people: list[Client], seed: int) -> None:
        self._people = {person.username: person for person in people}
        self._dice, self._ids = random.Random(seed), count(1)
        self.replies: list[str] = []  # the texts that the product accepted
        self.transfers: set[tuple[str, str]] = set()  # asked for: a session and its next owner
        self.counts: Counter[str] = Counter()

    @property
    def actions(self) -> int:
        return sum(person.actions for person in self._people.values())

    def attend(self, phone: str) -> None:
        """Step into the customer's conversation, whatever its state, reply and close."""
        for session, owner in self._hold(phone):
            self._reply(session, owner)
            for pause in (1, 2, 4):  # it cannot be closed while the reply is on its way
                time.sleep(pause)
                if owner.act(f"sessions/{session['id']}/close/"):
                    break

    def contend(self, phone: str) -> None:
        """Everyone takes the conversation at once, and replies without looking at who got it."""

        def barge_in(session: Any, person: Client) -> None:
            self.counts["lost race"] += not person.act(f"sessions/{session['id']}/takeover/")
            self._reply(session, person)

        with ThreadPoolExecutor() as hands:
            sessions, people = self._active(phone), self._people.values()
            for hand in [hands.submit(barge_in, s, person) for s in sessions for person in people]:
                hand.result()

    def pass_to_colleague(self, phone: str) -> None:
        for session, owner in self._hold(phone):
            colleague = next(person for person in self._people.values() if person is not owner)
            self.transfers.add((session["id"], colleague.username))
            transfer = {"to": colleague.username}
            self.counts["transfer"] += owner.act(f"sessions/{session['id']}/transfer/", transfer)
            self._reply(session, owner)  # from a stale page
            self._reply(session, colleague)

    def pass_to_department(self, phone: str) -> None:
        for session, owner in self._hold(phone):
            department = "vendas" if session["department"] == "financeiro" else "financeiro"
            owner.act(f"sessions/{session['id']}/transfer/", {"department": department})

    def return_to_bot(self, phone: str) -> None:
        for session, owner in self._hold(phone):
            owner.act(f"sessions/{session['id']}/return-to-bot/")

    def tidy_up(self, phone: str) -> None:
        """Close what a customer who has gone left with people, so that queues keep their size."""
        for session in self._active(phone):
            if session["state"] in WITH_PEOPLE:
                self._person_for(session).act(f"sessions/{session['id']}/take-and-close/")

    def come_to_work(self) -> None:
        for person in self._people.values():
            self._set_available(person, True)

    def take_a_break(self) -> None:
        person = self._anyone()
        self._set_available(person, False)
        time.sleep(3)
        self._set_available(person, True)

    def send_a_draft(self) -> None:
        person = self._anyone()
        for draft in person.rows("sac/drafts/?status=pending")[:1]:
            person.act(f"sac/drafts/{draft['id']}/", {"text": "Já verificamos."}, method="PATCH")
            person.act(f"sac/drafts/{draft['id']}/send/")

    def refund_a_claim(self) -> None:
        person = self._anyone()
        for claim in person.rows("sac/claims/?status=pending")[:1]:
            person.act(f"sac/claims/{claim['id']}/actions/", {"action": "refund"})

    def _set_available(self, person: Client, available: bool) -> None:
        changed = person.act("me/availability/", {"available": available}, method="PUT")
        self.counts["break"] += changed and not available

    def _hold(self, phone: str) -> list[tuple[Any, Client]]:
        """The active conversation, if any, and who has it or has just tried to take it."""
        held = [(session, self._person_for(session)) for session in self._active(phone)]
        for session, person in held:
            person.act(f"sessions/{session['id']}/takeover/")
        return held

    def _reply(self, session: Any, person: Client) -> None:
        name = f"O{next(self._ids)}"
        text = f"Resposta {name}"
        if person.act(f"sessions/{session['id']}/messages/", {"text": text}, key=name):
            self.replies.append(text)

    def _active(self, phone: str) -> list[Any]:
        latest = self._anyone().rows(f"sessions/?contact={phone}")[:1]
        return [session for session in latest if session["state"] not in ("CLOSED", "OUT_OF_SCOPE")]

    def _person_for(self, session: Any) -> Client:
        return self._people.get(session["operator"]) or self._anyone()

    def _anyone(self) -> Client:
        return self._dice.choice(list(self._people.values()))
