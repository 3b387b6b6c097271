import json

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from conversations import intake
from conversations.models import Number
from conversations.whatsapp import ADAPTERS


@csrf_exempt
@require_http_methods(["GET", "POST"])
def webhook(request: HttpRequest, instance: str) -> HttpResponse:
    number = Number.objects.filter(instance=instance, active=True, provider__in=ADAPTERS).first()
    if number is None:
        return _plain("No such number.", 404)
    adapter = ADAPTERS[number.provider]
    if request.method == "GET":
        challenge = adapter.handshake(number, request)
        return _plain("Wrong token.", 403) if challenge is None else _plain(challenge)
    if not adapter.is_authentic(number, request):
        return _plain("Wrong credentials.", 403)
    try:
        payload = json.loads(request.body)
    except (ValueError, RecursionError):
        return _plain("The body is not JSON.", 400)
    intake.store(number, adapter.split(payload))
    return _plain("")


def _plain(text: str, status: int = 200) -> HttpResponse:
    return HttpResponse(text, status=status, content_type="text/plain; charset=utf-8")
