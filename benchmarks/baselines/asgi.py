"""Each application sends whatever comes in on /teacher to every socket on /phone."""

from typing import Any

import django
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

settings.configure(CHANNEL_LAYERS={"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}})
django.setup()


class GroupMember(AsyncWebsocketConsumer):
    """Groups, used in the way that Channels teaches."""

    async def connect(self) -> None:
        if self.scope["path"] == "/phone":
            await self.channel_layer.group_add("hall", self.channel_name)
        await self.accept()

    async def receive(self, text_data: Any = None, bytes_data: Any = None) -> None:
        await self.channel_layer.group_send("hall", {"type": "show", "text": text_data})

    async def show(self, event: dict[str, str]) -> None:
        await self.send(event["text"])


tutorial = GroupMember.as_asgi()

_phones: list[Any] = []


async def bare(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] != "websocket":
        return
    await receive()
    await send({"type": "websocket.accept"})
    if scope["path"] == "/phone":
        _phones.append(send)
    while (event := await receive())["type"] == "websocket.receive":
        for phone in _phones:
            await phone({"type": "websocket.send", "text": event["text"]})
