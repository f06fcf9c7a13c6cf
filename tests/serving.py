"""A real server on loopback, for tests of routes and pages."""

import re
import subprocess

import httpx
from running import NIMHALL

# Pages are opened under this name, which is no secure context, as on a school network.
HOST_NAME = "nimhall.test"


class Server:
    def __init__(self, data, *options):
        self.data, self.options, self.port = data, options, 0
        self.start()

    def start(self):
        """Start, or start again on the same port with the same data."""
        command = [
            "serve",
            "--no-browser",
            "--port",
            self.port,
            "--data",
            self.data,
            "--allow-host",
            HOST_NAME,
        ]
        self.process = subprocess.Popen(
            [*NIMHALL, *map(str, [*command, *self.options])], stdout=subprocess.PIPE, encoding="utf-8"
        )
        self.greeting = ""
        while "Ctrl-C" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, f"The server ended after printing: {self.greeting}"
            self.greeting += line
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)", self.greeting)[1])
        self.url = f"http://{HOST_NAME}:{self.port}"

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def client(self):
        """A visitor with cookies of its own."""
        return httpx.Client(base_url=f"http://127.0.0.1:{self.port}", trust_env=False, timeout=60)
