from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from core.encryption import same_secret
from core.web.webhooks import plain, read_json, turn_away
from sac import intake
from sac.models import Application


@csrf_exempt
@require_POST
def webhook(request: HttpRequest, secret: str) -> HttpResponse:
    """Mercado Livre switches a topic off unless it gets a 200 within half a second."""
    application = Application.current()
    expected = application.webhook_secret
    # It does not follow a redirect, so the final slash is optional.
    if not (same_secret(secret.removesuffix("/"), expected) or same_secret(secret, expected)):
        return turn_away(request, "Not found.", 404)
    try:
        notification = read_json(request)
    except ValueError as error:
        return plain(str(error), 400)
    intake.accept(application, notification)
    return plain()
