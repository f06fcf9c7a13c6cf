"""Take-away games: rules, solving and opponents."""
