"""The page where a supervisor edits, publishes and rolls back an agent's instructions."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from agents import instructions
from agents.llm import chat
from agents.models import Instructions
from agents.prompts.instructions import MAX_INSTRUCTIONS
from backoffice.studio import playground_views
from backoffice.studio.diff import differences
from backoffice.studio.wording import CHANNELS, GUIDES, Agent
from core.errors import Conflict, Invalid, Refusal
from core.models import User
from handoff.guards import supervisor_view

VERSIONS_PER_PAGE = 10


@require_http_methods(["GET", "HEAD", "POST"])
@supervisor_view
def page(request: HttpRequest, user: User, agent: str = Agent.TRIAGEM) -> HttpResponse:
    if agent not in Agent.values:
        raise Http404
    if request.method != "POST":
        return _show(request, Agent(agent))
    try:
        messages.success(request, _act(request, user, agent))
    except Refusal as refusal:
        return _show(request, Agent(agent), refusal)
    return redirect("studio:agent", agent)


def _act(request: HttpRequest, user: User, agent: str) -> str:
    text, seen = request.POST.get("text"), request.POST.get("seen", "")
    match request.POST.get("action", "").split(":"):
        case ["save"] if text is not None:
            saved = instructions.save_draft(agent, text, user, seen=seen)
            return _("Draft saved.") if saved.draft else _("The text equals the published one.")
        case ["discard"]:
            instructions.discard_draft(agent, user, seen=seen)
            return _("The draft was discarded.")
        case ["publish"] if text is not None:
            version = instructions.publish(agent, text, user, seen=seen)
        case ["restore", number] if number.isdecimal() and len(number) < 10:
            version = instructions.roll_back(agent, int(number), user, seen=seen)
        case _:
            raise Invalid("unknown_action", _("Reload the page and try again."))
    return _("Version %(number)s is in use from now on.") % {"number": version.number}


def _show(request: HttpRequest, agent: Agent, refusal: Refusal | None = None) -> HttpResponse:
    """After a refusal the editor keeps what was typed, and shows what is stored beside it."""
    standing = instructions.standing_of(agent)
    versions = Instructions.objects.filter(agent=agent).exclude(number=None).order_by("-number")
    history = Paginator(versions.select_related("author"), VERSIONS_PER_PAGE)
    context = {
        "section": "studio",
        "agent": agent,
        "guide": GUIDES[agent],
        "channels": CHANNELS,
        "drafted": set(Instructions.objects.filter(number=None).values_list("agent", flat=True)),
        "standing": standing,
        "text": request.POST.get("text", standing.text),
        "limit": MAX_INSTRUCTIONS,
        "changes": differences(standing.published_text, standing.text) if standing.draft else [],
        "history": history.get_page(request.GET.get("page")),
        "refusal": refusal,
        "overtaken": isinstance(refusal, Conflict),
        "guided": not chat.is_configured(),
        "can_rehearse": agent in CHANNELS["WhatsApp"],
        **playground_views.context_of(request),
    }
    return render(request, "studio/page.html", context, status=refusal.status if refusal else 200)
