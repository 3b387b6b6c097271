from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from conversations import intake
from conversations.models import Number
from conversations.whatsapp import ADAPTERS
from core import compiled
from core.webhooks import plain, read_json, turn_away


@compiled.first
def _receiving(instance: str) -> QuerySet[Number]:
    """Without the secrets that a POST does not need, since each is decrypted as it is read."""
    numbers = Number.objects.filter(active=True, provider__in=ADAPTERS, instance=instance)
    return numbers.only(
        "provider", "phone_number_id", "app_secret", "webhook_secret", "last_event_at"
    )


@csrf_exempt
@require_http_methods(["GET", "POST"])
def webhook(request: HttpRequest, instance: str) -> HttpResponse:
    if not (number := _receiving(instance)):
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
