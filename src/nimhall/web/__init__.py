"""The browser app: routes, storage, templates and static files."""
