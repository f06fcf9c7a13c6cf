"""Prompts, boards and tables."""
