"""`nimhall serve`."""

from pathlib import Path

import click

from nimhall.cli.options import Whole


@click.command(epilog="Example: nimhall serve --class --port 8000")
@click.option("--port", type=Whole("The port", 0, 65535), metavar="P", help="Default 8375, or a free one.")
@click.option(
    "--data", type=click.Path(file_okay=False, path_type=Path), metavar="DIR", help="Where games are kept."
)
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
@click.option("--class", "for_class", is_flag=True, help="Let other devices on the network connect.")
@click.option("--allow-host", multiple=True, metavar="NAME", help="Answer to this host name too.")
def serve(
    port: int | None, data: Path | None, no_browser: bool, for_class: bool, allow_host: tuple[str, ...]
) -> None:
    """Start the browser app, print its address and open it."""
    import webbrowser
    from threading import Thread

    from platformdirs import user_data_path

    from nimhall.web import server
    from nimhall.web.app import create_app
    from nimhall.web.database import Database
    from nimhall.web.hall import Hall
    from nimhall.web.settings import Settings

    listener = server.listen(port, for_class)
    folder = data or user_data_path("nimhall", appauthor=False)
    settings = Settings(folder, listener.getsockname()[1], for_class, allow_host)
    app = create_app(Hall(settings, Database(folder)))
    address = f"http://127.0.0.1:{settings.port}/"
    click.echo(f"nimhall is at {address} (Ctrl-C stops it)")
    if not no_browser:
        # A text-mode browser would not return until it was closed.
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
    server.run(app, listener)
