"""Messages with buttons or a list, within the limits that Meta documents."""

from typing import Literal

from pydantic import BaseModel, Field

from demo.simulators.whatsapp.answers import invalid
from demo.simulators.whatsapp.models import Bubble


class Body(BaseModel):
    text: str = Field(max_length=1024, pattern=r"\S")


class Reply(BaseModel):
    id: str = Field(min_length=1, max_length=256)
    title: str = Field(min_length=1, max_length=20)


class Button(BaseModel):
    type: Literal["reply"]
    reply: Reply


class Row(BaseModel):
    id: str = Field(min_length=1, max_length=200)
    title: str = Field(min_length=1, max_length=24)


class Section(BaseModel):
    rows: list[Row]


class Action(BaseModel):
    buttons: list[Button] = Field([], max_length=3)
    button: str = Field("", max_length=20)
    sections: list[Section] = Field([], max_length=10)


class Interactive(BaseModel):
    type: Literal["button", "list"]
    body: Body
    action: Action


def bubble_of(message: Interactive) -> Bubble:
    action = message.action
    if message.type == "button":
        options = [button.reply.model_dump() for button in action.buttons]
        if len({option["title"] for option in options}) < len(options):
            raise invalid("Duplicate button title.")
    else:
        options = [row.model_dump() for section in action.sections for row in section.rows]
        if not action.button:
            raise invalid("interactive.action.button: Field required")
    if not 0 < len(options) == len({option["id"] for option in options}) <= 10:
        raise invalid("interactive.action: from 1 to 10 options, each with an id of its own.")
    return Bubble(
        kind=message.type, text=message.body.text, options=options, list_label=action.button
    )
