from celery import current_app

from core.outbox.registry import HANDLERS, ROUTERS
from core.work.ticks import SWEEPS

# A broker may still hold these when the next release starts.
RELEASED_SWEEPS = {
    "backoffice.privacy.retention.apply_retention",
    "conversations.delivery.settle_stuck_sends",
    "conversations.health_jobs.retest_troubled_numbers",
    "conversations.idle.close_phone_sessions",
    "conversations.idle.expire_idle_sessions",
    "conversations.intake.requeue_missed_items",
    "conversations.parking.sweep_waiting_items",
    "conversations.templating.syncing.request_due_syncs",
    "conversations.turn_queue.requeue_missed_turns",
    "core.outbox.queueing.requeue_missed",
    "handoff.tasks.flag_neglected",
    "handoff.tasks.remind",
    "handoff.tasks.rescue_stranded",
    "sac.polling.poll_due_accounts",
}
RELEASED_TASKS = {
    "conversations.read_items",
    "conversations.show_typing",
    "conversations.turn",
    "core.heartbeat",
    "core.run_job",
    "core.sweep",
}


def test_it_defines_all_background_work_in_an_apps_tasks_module():
    functions = [
        *(handler.run for handler in HANDLERS.values()),
        *(route for routes in ROUTERS.values() for route in routes),
        *SWEEPS.values(),
        *(task.run for task in current_app.tasks.values()),
    ]
    paths = [[*function.__module__.split("."), function.__name__] for function in functions]
    ours = [path for path in paths if path[0] not in ("celery", "tests")]

    assert [".".join(path) for path in ours if path[1] != "tasks"] == []


def test_it_keeps_the_released_names():
    assert RELEASED_SWEEPS.issubset(SWEEPS)
    assert RELEASED_TASKS.issubset(current_app.tasks)
