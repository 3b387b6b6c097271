from typing import Any

from celery import Celery, Task
from celery.signals import task_postrun
from django.conf import settings
from django.db import connection

from core.work import lanes
from core.work.stopping import stopping

EMBEDDED_BROKER = "config.embedded_broker:Transport"


class InItsLane(Task):  # type: ignore[type-arg]
    """Taken from the broker, it is passed to its lane's threads, which apply it."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if stopping.is_set():
            return None  # a task that is dropped is found again by a sweep
        if self.request.is_eager:
            return self.run(*args, **kwargs)
        return lanes.submit(lanes.of(self), self.name, kwargs)


def build_app() -> "Celery[Any]":
    # Celery's Django fix-up would reopen SQLite for every task; `_return_connection` replaces it.
    app = Celery("balcao", set_as_current=False, fixups=[], task_cls=InItsLane)
    app.conf.update(
        task_ignore_result=True,
        task_publish_retry=False,
        task_default_queue="send",
        # Claims in the database decide who works, so a message is only a hint: take it at once.
        worker_prefetch_multiplier=0,
        worker_enable_remote_control=False,
        worker_disable_rate_limits=True,
        worker_timer_precision=0.05,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
    )
    if settings.REDIS_URL:
        app.conf.update(broker_url=settings.REDIS_URL)
        app.conf.broker_transport_options = {
            "max_retries": 0,
            "socket_connect_timeout": 1,
            "socket_timeout": 5,
            "priority_steps": [0],
            "ack_emulation": False,  # the sweeps find lost work, so Redis need not track it
        }
    else:
        app.conf.update(broker_url="memory://localhost/", broker_transport=EMBEDDED_BROKER)
    return app


@task_postrun.connect
def _return_connection(**signal: Any) -> None:
    if connection.vendor != "sqlite" or connection.errors_occurred:
        connection.close()


app = build_app()
