from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from conversations import intake
from conversations.models import Number
from conversations.whatsapp import ADAPTERS
from core.webhooks import plain, read_json, turn_away

# Built once and narrow, since finding the number was a third of an acknowledgement's CPU time.
_RECEIVING = Number.objects.filter(active=True, provider__in=ADAPTERS).only(
    "provider", "app_secret", "webhook_secret", "last_event_at"
)


@csrf_exempt
@require_http_methods(["GET", "POST"])
def webhook(request: HttpRequest, instance: str) -> HttpResponse:
    try:
        number = _RECEIVING.get(instance=instance)
    except Number.DoesNotExist:
        return turn_away(request, "No such number.", 404)
    adapter = ADAPTERS[number.provider]
    if request.method == "GET":
        challenge = adapter.handshake(number, request)
        return turn_away(request, "Wrong token.", 403) if challenge is None else plain(challenge)
    if not adapter.is_authentic(number, request):
        return turn_away(request, "Wrong credentials.", 403)
    try:
        payload = read_json(request)
    except ValueError as error:
        return plain(str(error), 400)
    intake.store(number, adapter.split(payload))
    return plain()
