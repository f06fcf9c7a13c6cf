"""Routes whose answers are worked out as capped work."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from nimhall.game import Progress
from nimhall.web.hall import hall
from nimhall.web.messages import Wanted, json_response, read_body
from nimhall.web.solo import Json


def calculation(
    path: str,
    wanted: type[Wanted],
    work: Callable[[Wanted, Progress], Json],
    check: Callable[[Request], None] | None = None,
) -> Route:
    """`check` is called first, and may refuse the request by raising."""

    async def endpoint(request: Request) -> Response:
        if check:
            check(request)
        body = await read_body(request, wanted)
        return await hall(request).capped.run(lambda progress: json_response(work(body, progress)))

    return Route(path, endpoint, methods=["POST"])
