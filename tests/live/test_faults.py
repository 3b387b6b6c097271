import pytest


def assert_one_reply_and_still_talking(customer, model, text):
    assert customer.waits_for(1) == [text]
    # Replies leave in order, so a duplicate would come before the answer to a second message.
    model.says("triagem", {"s": 1}, "Sigo aqui.")
    customer.asks("Ainda está aí?")
    assert customer.received() == [text, "Sigo aqui."]


def write_and_lose_the_queue(customer, production, redis_server):
    production.stop("worker-1", "worker-2", "beat")
    redis_server.flush()
    customer.writes("Oi")
    with redis_server.client() as client:
        production.wait_until(lambda: list(client.scan_iter(_type="list")), "a queued task")
    redis_server.flush()


def test_it_replies_once_after_being_killed_during_a_model_call(embedded, model, visit):
    customer = visit(embedded)
    with model.stalled() as called:
        customer.writes("Oi")
        embedded.wait_until(called, "the model call")
        embedded.kill()

    model.says("triagem", {"s": 1}, "Como posso ajudar?")
    embedded.start()

    assert_one_reply_and_still_talking(customer, model, "Como posso ajudar?")


def test_it_replies_after_redis_loses_the_queue(production, redis_server, model, visit):
    customer = visit(production)
    write_and_lose_the_queue(customer, production, redis_server)

    model.says("triagem", {"s": 1}, "Como posso ajudar?")
    production.start()

    assert_one_reply_and_still_talking(customer, model, "Como posso ajudar?")


def test_a_restarted_beat_sweeps_at_once(production, redis_server, model, visit, monkeypatch):
    customer = visit(production)
    write_and_lose_the_queue(customer, production, redis_server)

    model.says("triagem", {"s": 1}, "Como posso ajudar?")
    monkeypatch.setitem(production.env, "BALCAO_TICK_SECONDS", "3600")
    try:
        production.start()
        assert customer.waits_for(1) == ["Como posso ajudar?"]
    finally:
        production.stop("worker-1", "worker-2", "beat")


def test_it_accepts_a_message_while_redis_is_down(production, redis_server, model, visit):
    customer = visit(production)
    model.says("triagem", {"s": 1}, "Como posso ajudar?")

    redis_server.stop()
    try:
        customer.writes("Oi")
    finally:
        redis_server.start()

    assert_one_reply_and_still_talking(customer, model, "Como posso ajudar?")


@pytest.mark.parametrize("setup", ["embedded", "production"])
def test_it_exits_cleanly_on_sigterm(setup, request, model, visit):
    desk = request.getfixturevalue(setup)
    model.says("triagem", {"s": 1}, "Como posso ajudar?")
    visit(desk).asks("Oi")
    tracebacks = desk.logs().count("Traceback")

    codes = desk.stop()

    assert codes == dict.fromkeys(codes, 0), desk.logs()
    assert desk.logs().count("Traceback") == tracebacks, desk.logs()
    assert not desk.is_healthy()
