import pytest

from conversations.models import Number, Template
from conversations.templating import has_approved_template, request_sync
from conversations.templating.filling import fill
from core.errors import Invalid
from tests.support.templates import BODY, RENDERED, VALUES, WITH_IMAGE, listed

LIST = "/graph/2000/message_templates"


def template(*args):
    return Template(**listed("retorno", *args))


def test_it_fills_the_header_and_the_body_apart():
    filled = fill(template(), VALUES)
    sent = {c["type"]: [p["text"] for p in c["parameters"]] for c in filled.payload["components"]}
    assert (filled.text, sent) == (RENDERED, {"header": ["4821"], "body": ["Marina", "banner"]})


def test_it_orders_positions_and_names_each_named_variable_once():
    swapped = template([{"type": "BODY", "text": "{{2}} {{1}}"}])
    (body,) = fill(swapped, {"body.1": "a", "body.2": "b"}).payload["components"]
    assert body["parameters"] == [{"type": "text", "text": "a"}, {"type": "text", "text": "b"}]
    filled = fill(
        template([{"type": "BODY", "text": "{{nome}}, {{nome}}"}]), {"body.nome": "{{1}}"}
    )
    (parameter,) = filled.payload["components"][0]["parameters"]
    assert (filled.text, parameter["parameter_name"]) == ("{{1}}, {{1}}", "nome")


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"body.1": " "}, "missing_value"),
        ({"body.1": "a\nb"}, "bad_value"),
        ({"body.1": "a     b"}, "bad_value"),
        ({"body.3": "a"}, "unknown_variable"),
        ({"header.1": "a" * 54}, "text_too_long"),
        ({"body.1": "a" * 1000}, "text_too_long"),
    ],
)
def test_it_refuses_what_meta_would(change, code):
    with pytest.raises(Invalid, match=code):
        fill(template(), VALUES | change)


@pytest.mark.parametrize(
    "components",
    [
        WITH_IMAGE,
        [BODY, {"type": "BUTTONS", "buttons": [{"type": "URL", "url": "https://a.test/{{1}}"}]}],
        [BODY, {"type": "BUTTONS", "buttons": [{"type": "COPY_CODE"}]}],
        [BODY, {"type": "CAROUSEL"}],
        [BODY, None],
        [],
    ],
)
def test_it_does_not_send_one_that_needs_more_than_text(components):
    with pytest.raises(Invalid, match="template_unavailable"):
        fill(template(components), {"body.1": "a", "body.2": "b"})


@pytest.fixture
def number(company):
    Number.objects.filter(instance="principal").update(business_account_id="2000")
    return Number.objects.get(instance="principal")


def test_it_follows_metas_list_every_few_hours(number, providers, worker):
    providers.on(
        "GET", LIST, (200, {"data": [listed(status="PENDING"), listed("velho", [], "PAUSED"), {}]})
    )
    worker.tick()
    worker.wait(3600)
    assert (len(providers.seen(LIST, "GET")), number.templates.count()) == (1, 2)
    assert not has_approved_template(number)
    providers.on("GET", LIST, (200, {"data": [listed()]}))
    worker.wait(4 * 3600)
    assert list(number.templates.values_list("name", "status")) == [("retorno", "APPROVED")]


def test_it_keeps_its_copies_when_a_sync_fails(number, providers, worker):
    providers.on("GET", LIST, (200, {"data": [listed()]}))
    request_sync(number)
    worker.work()
    providers.on("GET", LIST, (401, {"error": {"code": 190}}))
    worker.wait(5 * 3600)
    worker.tick()
    assert (has_approved_template(number), len(providers.seen(LIST, "GET"))) == (True, 2)
