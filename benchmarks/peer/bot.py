"""Three agents in a graph, whose state LangGraph's checkpointer keeps in PostgreSQL."""

import json
import os
from collections.abc import Awaitable, Callable
from typing import Any

from langchain_core.messages import AIMessage, HumanMessage, SystemMessage
from langchain_core.runnables import RunnableConfig
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.graph import END, START, MessagesState, StateGraph
from openai import DefaultAioHttpClient

from benchmarks.peer.database import Pool

AGENTS = ("triagem", "qualificacao", "coleta")
PROMPT = 'Você é o agente de {}. Escreva {{"s": 1}}, ou {{"s": 2}} ao concluir, e a resposta.'
HISTORY = 30  # messages, as Balcão sends


class State(MessagesState):
    stage: int


class Bot:
    def __init__(self, pool: Pool, http: DefaultAioHttpClient) -> None:
        builder = StateGraph(State)
        for name in AGENTS:
            builder.add_node(name, _agent(name, http)).add_edge(name, END)
        self._graph = builder.add_conditional_edges(START, _route, list(AGENTS)).compile()
        self._pool = pool

    async def answer(self, phone: str, message_id: str, text: str) -> str:
        # A saver holds one lock around all its queries, so a shared one would serialise the pool.
        graph = self._graph.copy({"checkpointer": AsyncPostgresSaver(self._pool)})
        config: RunnableConfig = {"configurable": {"thread_id": phone}}
        # With its id, a message that is tried again enters the history once.
        update: Any = {"messages": [HumanMessage(text, id=message_id)]}
        state = await graph.ainvoke(update, config, durability="exit")  # one checkpoint a turn
        return str(state["messages"][-1].text)


async def _route(state: State) -> str:
    return AGENTS[state.get("stage", 0)]


def _agent(name: str, http: DefaultAioHttpClient) -> Callable[[State], Awaitable[State]]:
    system = SystemMessage(PROMPT.format(name))
    model = ChatOpenAI(
        model="simulated",
        base_url=os.environ["MODEL_URL"],
        api_key="-",
        timeout=30,
        max_retries=0,  # the queue retries
        default_headers={"X-Balcao-Task": name},  # how the benchmark's model tells agents apart
        http_async_client=http,
    )

    async def node(state: State) -> State:
        output = await model.ainvoke([system, *state["messages"][-HISTORY:]])
        action, _, text = output.text.partition("\n")
        stage = AGENTS.index(name) + (json.loads(action)["s"] == 2)
        return {"messages": [AIMessage(text)], "stage": min(stage, len(AGENTS) - 1)}

    return node
