import pytest

from agents import instructions
from agents.models import Trace


@pytest.mark.parametrize(
    ("task", "event"),
    [("sac_question", "question"), ("sac_post_sale", "message"), ("sac_claim", "claim")],
)
def test_it_gives_each_task_its_own_published_instructions(store, providers, sofia, task, event):
    for agent in ("sac_question", "sac_post_sale", "sac_claim"):
        instructions.publish(agent, f"Só para {agent}.", sofia, seen="0-0")
    getattr(store, event)()
    system = providers.model_calls(task)[0].json["messages"][0]["content"]
    assert f"<orientacoes>\nSó para {task}.\n</orientacoes>" in system
    assert system.count("Só para sac_") == 1
    assert Trace.objects.get(task=task).prompt_version.endswith("+v1")
