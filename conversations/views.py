from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from conversations import statements
from conversations.receive import intake
from conversations.whatsapp import ADAPTERS
from core.web.webhooks import plain, read_json, turn_away


@csrf_exempt
@require_http_methods(["GET", "POST"])
def webhook(request: HttpRequest, instance: str) -> HttpResponse:
    number = statements.receiving_number(instance)
    if not number or not (adapter := ADAPTERS.get(number.provider)):
        return turn_away(request, "No such number.", 404)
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
