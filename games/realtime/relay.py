"""Carries messages between web processes, through Redis. One that cannot be sent is dropped."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from redis import RedisError
from redis.asyncio import Redis

RETRY_SECONDS = 1


class Relay:
    def __init__(self, url: str, channel: str) -> None:
        self.redis, self.channel = Redis.from_url(url, socket_connect_timeout=1), channel

    async def send(self, messages: asyncio.Queue[str]) -> None:
        while True:
            message = await messages.get()
            with suppress(RedisError, OSError):
                await self.redis.publish(self.channel, message)

    async def receive(self, hear: Callable[[str], None]) -> None:
        while True:
            with suppress(RedisError, OSError):
                async with self.redis.pubsub(ignore_subscribe_messages=True) as subscription:
                    await subscription.subscribe(self.channel)
                    async for message in subscription.listen():
                        hear(message["data"].decode())
            await asyncio.sleep(RETRY_SECONDS)
