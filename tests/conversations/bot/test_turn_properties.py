"""Whatever the model, the customer and the operators do, the promises hold."""

import json
from contextlib import suppress
from functools import partial

from hypothesis import given, settings
from hypothesis import strategies as st

from conversations.models import Message, Transition
from core.errors import Refusal
from handoff.actions.closing import close, force_close
from handoff.actions.ownership import take_over
from handoff.actions.replying import reply
from tests.conversations.test_states import LEGAL
from tests.support.company import REGISTRATION
from tests.support.providers import says

anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.just('{"s": 1}'),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)
KEYS = ["segment", "intent", "servico", "tamanho", "nome", "cep", "handoff_reason"]
KEYS += ["qualification_data", "context_needed", "subject_change_confirmed"]
USEFUL = {"segment": "VAREJO", "intent": "servico", "servico": "Banner", "tamanho": "1x1"}
USEFUL |= {"context_needed": "FILES", "subject_change_confirmed": True, **REGISTRATION}
codes = st.sampled_from([1, 2, 2, 2, 3, 4, 5, 6, 97, 98, 99])
well_formed = codes.map(lambda s: says(s, **USEFUL))
odd = st.builds(
    lambda s, fields, text: f"{json.dumps({'s': s, **fields})}\n{text}",
    codes | anything,
    st.dictionaries(st.sampled_from(KEYS), anything, max_size=4).map(lambda d: USEFUL | d),
    st.text() | st.sampled_from(["Olá!", '{"s": 1}', 'Veja: {"nome": "x"', "```json\n{}\n```"]),
)
outputs = st.lists(st.one_of(well_formed, well_formed, odd, st.text(), st.just(400)), min_size=1)
operator_actions = st.sampled_from(
    [take_over, partial(reply, text="Olá"), close, partial(force_close, reason="Teste")]
)
messages = st.tuples(st.text(min_size=1), outputs, st.none() | st.none() | operator_actions)
starts = st.sampled_from(["TRIAGE", "QUALIFYING", "DATA_COLLECT", "CONFIRM"])


@settings(max_examples=50)
@given(start=starts, steps=st.lists(messages | messages | operator_actions, min_size=2, max_size=6))
def test_no_illegal_edge_no_unanswered_customer_and_no_json(new_customer, root, start, steps):
    customer = new_customer()
    customer.providers.reset()
    customer.reach(start)

    def act(action):
        with suppress(Refusal):
            action(customer.session.pk, user=root)

    def play(text, outputs, interruption):
        pending = [interruption] if interruption else []

        def model(request):
            if pending:
                act(pending.pop())
            return outputs.pop(0) if len(outputs) > 1 else outputs[0]

        customer.providers.script(triagem=model, qualificacao=model, coleta=model)
        customer.write(text)

    for step in steps:
        act(step) if callable(step) else play(*step)
        customer.worker.work()

    for session in customer.sessions:
        log = list(session.transitions.all())
        assert [t.source for t in log] + [session.state] == ["NEW"] + [t.target for t in log]
        legal = [t for t in log if t.cause != Transition.Cause.FORCE_CLOSE]
        assert {(t.source, t.target) for t in legal} <= LEGAL
        if session.taken_at:
            assert not session.messages.filter(author="bot", created_at__gt=session.taken_at)
    replies = {m.turn for m in customer.messages if m.author == "bot" and m.status == "sent"}
    for message in Message.objects.filter(contact=customer.session.contact, author="customer"):
        with_people = message.handled_by == "person" and message.session.handed_off_at
        assert message.turn in replies or with_people or message.handled_by == "thanks"
    for text in customer.received:
        assert text.strip()
        assert '{"' not in text
