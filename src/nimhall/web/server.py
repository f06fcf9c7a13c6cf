"""Listening on a port, and stopping at once."""

import errno
import os
import signal
import socket
import sys
from contextlib import suppress
from types import FrameType

import uvicorn
from starlette.applications import Starlette

from nimhall.errors import InvalidSetup

DEFAULT_PORT = 8375
_BACKLOG = 2048
_INTERRUPTED = 130


def listen(port: int | None, for_class: bool) -> socket.socket:
    """A listening socket. Without a port: the default or, if that is busy, a free one near it."""
    address = "0.0.0.0" if for_class else "127.0.0.1"
    if port is None:
        # The same order every time brings a restarted server back where its open pages look for it.
        for nearby in range(DEFAULT_PORT, DEFAULT_PORT + 10):
            with suppress(OSError):
                return socket.create_server((address, nearby), backlog=_BACKLOG)
    try:
        return socket.create_server((address, port or 0), backlog=_BACKLOG)
    except OSError as error:
        reason = (
            "is in use"
            if error.errno == errno.EADDRINUSE
            else f"cannot be used ({os.strerror(error.errno or 0)})"
        )
        raise InvalidSetup(f"Port {port} {reason}. Choose another, or leave out --port.") from error


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # Whatever was acknowledged is on disk, so there is nothing to wait for, least of all a lab's thread.
        os._exit(_INTERRUPTED if sig == signal.SIGINT else 128 + sig)


def run(app: Starlette, listener: socket.socket) -> None:
    # A lab's thread then hands the interpreter back to the games sooner than the default 5 ms.
    sys.setswitchinterval(0.0005)
    # asyncio turns off Nagle's delay only on sockets that name TCP as their protocol. Accepted ones inherit this.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        app,
        http="httptools",
        ws="none",
        lifespan="off",
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        backlog=_BACKLOG,
    )
    _Server(config).run([listener])
