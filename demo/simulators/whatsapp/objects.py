"""The Graph API's objects: the number, the app, and media to upload, resolve and download."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from demo.simulators.whatsapp import account
from demo.simulators.whatsapp.answers import endpoint, invalid, require_id
from demo.simulators.whatsapp.models import Media

NUMBER = {
    "id": account.PHONE_NUMBER_ID,
    "display_phone_number": f"+{account.DISPLAY_NUMBER}",
    "verified_name": account.VERIFIED_NAME,
    "status": "CONNECTED",
    "quality_rating": "GREEN",
}


@endpoint
@require_safe
def describe(request: HttpRequest, object_id: str) -> JsonResponse:
    if object_id == account.PHONE_NUMBER_ID:
        return JsonResponse(NUMBER)
    if object_id == "app":
        return JsonResponse({"id": account.APP_ID})
    if not (media := Media.objects.filter(pk=object_id).first()):
        raise invalid("Unknown object id.")
    url = settings.PUBLIC_URL + reverse("demo:graph_download", args=[media.pk])
    return JsonResponse(media.description | {"url": url, "file_size": len(media.content)})


@endpoint
@require_safe
def subscribed_apps(request: HttpRequest, business_id: str) -> JsonResponse:
    require_id(business_id, account.BUSINESS_ID)
    return JsonResponse({"data": [{"whatsapp_business_api_data": {"id": account.APP_ID}}]})


@endpoint
@require_POST
def upload(request: HttpRequest, phone_number_id: str) -> JsonResponse:
    require_id(phone_number_id, account.PHONE_NUMBER_ID)
    file, mime_type = request.FILES.get("file"), request.POST.get("type", "")
    if request.POST.get("messaging_product") != "whatsapp" or not (
        file and file.size and mime_type
    ):
        raise invalid("messaging_product, file and type are required.")
    return JsonResponse({"id": Media.objects.create(content=file.read(), mime_type=mime_type).pk})


@endpoint
@require_safe
def download(request: HttpRequest, media_id: str) -> HttpResponse:
    media = get_object_or_404(Media, pk=media_id)
    headers = {"Content-Disposition": "attachment"}
    return HttpResponse(bytes(media.content), content_type=media.mime_type, headers=headers)
