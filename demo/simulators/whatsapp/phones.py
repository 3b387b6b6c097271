"""What happens on a simulated phone."""

from demo.simulators.whatsapp import webhooks
from demo.simulators.whatsapp.models import Bubble, Phone

Status = Bubble.Status


def write(phone: Phone, text: str) -> Bubble:
    bubble = Bubble.objects.create(phone=phone, text=text)
    webhooks.post_message(phone, bubble)
    return bubble


def receive(phone: Phone, text: str, callback_data: str) -> Bubble:
    phone.chat.filter(from_business=False, status=Status.DELIVERED).update(status=Status.READ)
    bubble = Bubble.objects.create(
        phone=phone,
        text=text,
        from_business=True,
        status=Status.DELIVERED,
        callback_data=callback_data,
    )
    webhooks.post_statuses(phone, bubble, Status.SENT, Status.DELIVERED)
    return bubble


def read_chat(phone: Phone) -> None:
    unread = phone.chat.filter(from_business=True, status=Status.DELIVERED)
    for bubble in unread:
        if unread.filter(pk=bubble.pk).update(status=Status.READ):
            webhooks.post_statuses(phone, bubble, Status.READ)


def redeliver() -> None:
    """Post again what customers wrote and the business never acknowledged."""
    for bubble in Bubble.objects.filter(from_business=False, status=Status.SENT):
        webhooks.post_message(bubble.phone, bubble)
