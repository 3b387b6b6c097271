"""The photos and voice notes that the phone sends, and the files that it shows."""

import re
from io import BytesIO

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from demo.simulators.whatsapp import phones
from demo.simulators.whatsapp.models import Bubble, Media, Phone
from handoff.actions import uploads
from handoff.guards import in_words

# WhatsApp's own voice notes are Ogg; Chrome and Safari record in the other two.
RECORDINGS = {
    rb"OggS": "audio/ogg; codecs=opus",
    rb"\x1a\x45\xdf\xa3": "audio/webm",
    rb"(?s).{4}ftyp": "audio/mp4",
}


@require_POST
def send(request: HttpRequest, wa_id: str) -> HttpResponse:
    phone = get_object_or_404(Phone, pk=wa_id)
    file = request.FILES.get("file")
    content = file.read(uploads.MAX_IMAGE_BYTES + 1) if file else b""
    image = uploads.image_type(content)
    mime_type = image or next((t for mark, t in RECORDINGS.items() if re.match(mark, content)), "")
    if not mime_type or len(content) > uploads.MAX_IMAGE_BYTES:
        problem = _("This phone sends photos and voice notes of up to 5 MB.")
        return in_words(problem, 400)
    media = Media.objects.create(content=content, mime_type=mime_type)
    if image:
        phones.write(phone, request.POST.get("text", "").strip(), Bubble.Kind.IMAGE, media)
    else:
        phones.write(phone, "", Bubble.Kind.AUDIO, media)
    return HttpResponse(status=204)


@require_safe
def show(request: HttpRequest, wa_id: str, bubble_id: int) -> FileResponse:
    bubble = get_object_or_404(Bubble, phone=wa_id, pk=bubble_id)
    media = get_object_or_404(Media, bubble=bubble)
    return FileResponse(
        BytesIO(media.content),
        content_type=media.mime_type,
        filename=bubble.file_name,
        as_attachment=bubble.kind == Bubble.Kind.DOCUMENT,  # which may be a web page
    )
