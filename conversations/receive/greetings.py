"""The Business app's greeting and away message, which no provider tells from typed ones.

All that sets them apart is that they follow a customer's message at once.
"""

from conversations.models import Message, Session

SECONDS = 5
CLOCK_SLACK = 2  # providers round their times to seconds
LOOK_BACK = 20


def trigger_of(echo: Message, session: Session) -> Message | None:
    """The customer's message that would have set it off."""
    return next((message for message in _latest(session) if _follows(echo, message)), None)


def came_before(message: Message, session: Session) -> Message | None:
    """The greeting whose webhook overtook that of the message that set it off."""
    return next((echo for echo in _latest(session) if _follows(echo, message)), None)


def bot_answered_first(trigger: Message, echo: Message, session: Session) -> bool:
    """Then it may well be a person who read that answer, and the bot must not talk over them."""
    waiting = (Message.Status.QUEUED, Message.Status.CANCELLED)
    replies = session.messages.filter(author=Message.Author.BOT, pk__gt=trigger.pk)
    first = replies.exclude(status__in=waiting).first()
    return first is not None and first.written_at <= echo.written_at + CLOCK_SLACK


def mark(echo: Message) -> None:
    echo.details["automatic"], echo.handled_by = True, Message.Handler.NO_REPLY_DUE
    echo.save(update_fields=["details", "handled_by"])


def _latest(session: Session) -> list[Message]:
    return list(session.messages.order_by("-id")[:LOOK_BACK])


def _follows(echo: Message, message: Message) -> bool:
    from_phone = echo.author == Message.Author.OPERATOR and not echo.operator_id
    return (
        from_phone
        and echo.kind == Message.Kind.TEXT
        and not echo.details.keys() & {"via_api", "automatic"}
        and message.author == Message.Author.CUSTOMER
        and message.handled_by != Message.Handler.NO_REPLY_DUE
        and -CLOCK_SLACK <= echo.written_at - message.written_at <= SECONDS
    )
