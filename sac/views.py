import json

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from core.encryption import same_secret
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
        return HttpResponse("Not found.", status=404, content_type="text/plain")
    try:
        notification = json.loads(request.body)
    except (ValueError, RecursionError):
        return HttpResponse("The body is not JSON.", status=400, content_type="text/plain")
    intake.accept(application, notification)
    return HttpResponse(content_type="text/plain")
