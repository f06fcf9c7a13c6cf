"""Games in progress, shared by the terminal, the browser and the classroom."""
