"""The company's own instructions in a prompt: fenced in, and followed by what overrides them."""

from agents.profile import Profile
from agents.prompts.markup import inert, render

MAX_INSTRUCTIONS = 4000


def with_instructions(
    rules: str, profile: Profile, agent: str, contract: str, besides: str = ""
) -> str:
    """`contract` names the prompt file that restates the agent's output format."""
    given = filter(None, [profile.instructions.get(agent), besides])
    if not (text := "\n\n".join(inert(part, MAX_INSTRUCTIONS) for part in given)):
        return rules
    section = render("instructions", text=text, contract=render(contract))
    return f"{rules}\n\n{section}"


def versioned(fingerprint: str, profile: Profile, agent: str) -> str:
    version = profile.instruction_versions.get(agent)
    return f"{fingerprint}+{version}" if version else fingerprint


def tailored(messages: list[dict[str, str]], profile: Profile, task: str) -> list[dict[str, str]]:
    """A marketplace task's messages, with the instructions closing the system message."""
    system, *rest = messages
    content = with_instructions(system["content"], profile, task, "contract_marketplace")
    return [{**system, "content": content}, *rest]
