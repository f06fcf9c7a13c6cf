"""Explanations and history as Markdown, shown by both front ends."""

from pathlib import Path


def read_text(name: str) -> str:
    return Path(__file__).with_name(f"{name}.md").read_text(encoding="utf-8")
