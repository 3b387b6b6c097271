"""What happens on a simulated phone."""

from datetime import timedelta

from django.utils import timezone

from demo.simulators.whatsapp import webhooks
from demo.simulators.whatsapp.models import Bubble, Media, Phone

Status = Bubble.Status
TYPING_LASTS = timedelta(seconds=25)


def write(
    phone: Phone, text: str, kind: str = Bubble.Kind.TEXT, media: Media | None = None
) -> Bubble:
    bubble = Bubble.objects.create(phone=phone, text=text, kind=kind, media=media)
    webhooks.post_message(phone, bubble)
    return bubble


def press(phone: Phone, offer: Bubble, option: dict[str, str]) -> None:
    bubble = Bubble.objects.create(
        phone=phone, kind=Bubble.Kind.PRESS, text=option["title"], options=[option], quoted=offer
    )
    webhooks.post_message(phone, bubble)


def receive(phone: Phone, bubble: Bubble) -> None:
    phone.chat.filter(from_business=False, status=Status.DELIVERED).update(status=Status.READ)
    Phone.objects.filter(pk=phone.pk).update(typing_until=None)
    bubble.phone, bubble.from_business, bubble.status = phone, True, Status.DELIVERED
    bubble.save()
    webhooks.post_statuses(phone, bubble, Status.SENT, Status.DELIVERED)


def show_typing(phone: Phone) -> None:
    Phone.objects.filter(pk=phone.pk).update(typing_until=timezone.now() + TYPING_LASTS)


def read_chat(phone: Phone) -> None:
    unread = phone.chat.filter(from_business=True, status=Status.DELIVERED)
    for bubble in unread:
        if unread.filter(pk=bubble.pk).update(status=Status.READ):
            webhooks.post_statuses(phone, bubble, Status.READ)


def redeliver() -> None:
    """Post again what customers wrote and the business never acknowledged."""
    for bubble in Bubble.objects.filter(from_business=False, status=Status.SENT):
        webhooks.post_message(bubble.phone, bubble)
