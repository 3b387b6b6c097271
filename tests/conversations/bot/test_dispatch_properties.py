"""Whatever an agent writes of items, the quote is theirs and the yes is for the one shown."""

from datetime import UTC, datetime
from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from agents.briefing import Completion
from agents.profile import Adjustment, Parameter, Pricing, Profile, Service
from backoffice.rehearsal import Rehearsal
from conversations.states import State
from core.models import Company
from tests.support.providers import says

NOW = datetime(2026, 3, 2, 13, tzinfo=UTC)
TEN = Pricing(Decimal(10), Decimal(1), "", Decimal(1), ())
PROFILE = Profile(
    Company(),
    (
        Service("fita", "Fita", price="R$ 10,00", pricing=TEN),
        Service("caixa", "Caixa", parameters=(Parameter("quantidade", "Quantas?"),), pricing=TEN),
        Service("arte", "Arte"),
    ),
    (),
    (),
    adjustments=(Adjustment("pix", "Pix", percent=Decimal(-5)),),
)

junk = st.sampled_from([None, "", "x", 0, -1, 1.5, True, [], {}, [1], [{}], {"a": []}])
names = st.sampled_from(["fita", "caixa", "arte"])
amounts = st.integers(1, 3)
entries = st.fixed_dictionaries(
    {"servico": names},
    optional={
        "quantidade": amounts | amounts | junk,
        "qualification_data": st.fixed_dictionaries({"cor": names}) | junk,
    },
)
fields = st.fixed_dictionaries(
    {"intent": st.just("servico")},
    optional={
        "items": st.lists(entries, min_size=1, max_size=3) | junk,
        "adjustments": st.sampled_from([["pix"], []]) | junk,
        "servico": names | junk,
        "quantidade": amounts | junk,
    },
)
outputs = st.builds(
    lambda s, text, fields: says(s, text, **fields),
    st.sampled_from([1, 1, 2, 2, 3, 4, 6, 97, 98]),
    st.sampled_from(["Certo.", "Fica {orcamento}"]),
    fields,
)


@settings(max_examples=300)
@given(st.sampled_from([State.QUALIFYING, State.CONFIRM]), st.lists(outputs, max_size=6))
def test_the_quote_follows_the_items_and_is_seen_before_the_yes(state, script):
    chat, shown = Rehearsal(PROFILE, state=state), None
    for output in script:
        if chat.is_over:
            break
        replies = iter([output])
        chat.say("Oi", NOW, lambda _, r=replies: Completion("", "", output=next(r, says(1))))
        facts = chat.facts
        assert "{" not in chat.reply
        if facts.quote:
            quoted = [(line["servico"], line["quantidade"]) for line in facts.quote["lines"]]
            assert quoted == [(item["servico"], item["quantidade"]) for item in facts.items]
        if "•" in chat.reply:
            shown = facts.quote
        if chat.confirmed and facts.quote:
            assert facts.quote == shown
