"""What the model reads. The prose is in `text/`; the code here fills it in."""

from agents.prompts.messages import build_messages
from agents.prompts.stable import prompt_version
from agents.prompts.suggestion import build_suggestion_messages, suggestion_version
from agents.prompts.summary import build_summary_messages, summary_version

__all__ = [
    "build_messages",
    "build_suggestion_messages",
    "build_summary_messages",
    "prompt_version",
    "suggestion_version",
    "summary_version",
]
