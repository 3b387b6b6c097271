"""Runs what the in-memory broker holds, in the test's own thread and when the test says so."""

from datetime import datetime, timedelta

import time_machine
from django.utils import timezone

from config.celery import app
from core.work.lanes import Lane
from core.work.ticks import SWEEPS


class Worker:
    def __init__(self):
        self._channel = app.connection().default_channel
        self._held, self._travels = [], []
        self.jammed = set()  # lanes that have no free thread
        self.lose_everything()

    def work(self):
        """Run every task that is due, and those that they cause."""
        while task := self._next_due():
            name, kwargs, lane = task
            app.tasks[name].apply(kwargs=kwargs, throw=True, routing_key=lane)

    def tick(self):
        """One beat."""
        for name in SWEEPS:
            app.send_task("core.sweep", kwargs={"name": name})
        self.work()

    def wait(self, seconds):
        """Move the clock on, and run what falls due on a beat at the end."""
        travel = time_machine.travel(timezone.now() + timedelta(seconds=seconds))
        travel.start()
        self._travels.append(travel)
        self.work()
        self.tick()

    def lose_everything(self):
        self._collect()
        self._held.clear()

    def stop(self):
        while self._travels:
            self._travels.pop().stop()

    def _collect(self):
        for lane in Lane:
            while message := self._channel.basic_get(lane.value, no_ack=True):
                eta = message.headers["eta"] and datetime.fromisoformat(message.headers["eta"])
                self._held.append((eta, message.headers["task"], message.decode()[1], lane.value))

    def _next_due(self):
        self._collect()
        for position, (eta, *task) in enumerate(self._held):
            if task[-1] not in self.jammed and (not eta or eta <= timezone.now()):
                del self._held[position]
                return task
