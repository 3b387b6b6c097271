"""Takes out of a model's output what its server should have kept back. Pure, for every task.

Markers are matched by family, since each vendor spells its own: `<think>`, `<mm:think>`, `[THINK]`.
"""

import re

from core.text import storable

_THOUGHT = r"(?:[\w-]+:)?(?:think(?:ing)?|thoughts?|reasoning|reflection|analysis|scratchpad)"
_OPENS = (
    rf"<{_THOUGHT}>|\[think\]|◁think▷|<\|(?:start|begin)_(?:of_)?{_THOUGHT}\|>"
    r"|<\|channel>|<\|channel\|>(?!final)"
)
_CLOSES = (
    rf"</{_THOUGHT}>|\[/think\]|◁/think▷|<\|end_(?:of_)?{_THOUGHT}\|>|<channel\|>"
    r"|<\|channel\|>final(?:\s*<\|constrain\|>\w*)?|assistantfinal"
)
_THOUGHT_MARK = re.compile(rf"(?P<opens>{_OPENS})|{_CLOSES}", re.I)
_ACTION_LINE = re.compile(r'\s*+\{\s*+"s"[^\n]*\}[ \t\r]*+\n')
_ROLE = r"(?:<\|(?:im_start|start|start_header_id)\|>|<start_of_turn>|<\|turn>)"
_OWN_ROLE = re.compile(rf"{_ROLE}(?:assistant|model)|\A\s*+<[|｜]assistant[|｜]>", re.I)
# The turn ends here: what follows is the model playing the other side. Before a quote, the token
# only ends a JSON string.
_STOP = re.compile(
    rf"(?:{_ROLE}|</s>|<eos>|<end_of_turn>|<turn\|>|<[\w-]+:eos>|\[/?INST\]|\[\|endofturn\|\]"
    r"|<[|｜](?:im_end|eo[mst](?:_id)?|end|return|user|end.?of.?(?:text|turn|sentence))[|｜]>"
    r'|(?<=\n)<(?:cliente|sistema)>)(?!")',
    re.I,
)
_OTHER_MARK = re.compile(
    r"<[|｜][\w▁/-]{1,40}+(?:[|｜]>|[|｜]?\s*+\Z)|<pad>|<bos>|<eos>|</?s>|<end_of_turn>"
    r"|</?(?:answer|response|final|exemplo|assistente|atendente)>",
    re.I,
)
_TOOL_CALL = re.compile(r"<[|｜]?(?:[\w-]+:)?(?:tool.?calls?|function[=_])|\[TOOL_CALLS\]", re.I)


class UnusableOutput(Exception):
    """`problem` is in Portuguese, because the model reads it in the repair attempt."""

    def __init__(self, problem: str) -> None:
        super().__init__(problem)
        self.problem = problem


def clean(output: str) -> str:
    """The answer alone: no thinking, no special token, no next turn. Raises UnusableOutput."""
    answer = _OWN_ROLE.sub("", _without_thinking(storable(output)))
    answer = _STOP.split(answer, maxsplit=1)[0]
    if _TOOL_CALL.search(answer):
        raise UnusableOutput("Não há ferramentas para chamar; escreva apenas a resposta final.")
    return _OTHER_MARK.sub("", answer)


def _without_thinking(output: str) -> str:
    # An agent that began with its action has chosen it: no later marker may swap it for another.
    action = match.end() if (match := _ACTION_LINE.match(output)) else 0
    kept: list[str] = []
    position, is_thinking = action, False
    for mark in _THOUGHT_MARK.finditer(output, action):
        if mark["opens"] and not is_thinking:
            kept.append(output[position : mark.start()])
        elif not is_thinking:  # the chat template opened it, so everything so far was thinking
            kept.clear()
        position, is_thinking = mark.end(), bool(mark["opens"])
    if is_thinking:
        raise UnusableOutput(
            "A resposta trouxe raciocínio interno; escreva apenas a resposta final."
        )
    return "".join([output[:action], *kept, output[position:]])
