"""Every limit of a lesson. docs/classroom.md states them."""

MOST_ROOMS = 500
MOST_SEATS = 2000
MOST_SIMULATED = 200
LONGEST_NAME = 30

MOST_ACTIONS_OF_A_SEAT = 3000
MOST_FACTS = 500_000
"""Past this a room takes nothing more from students. The teacher can still end and export it."""

MOST_PLAYS = 20
MOST_ROUNDS = 50
MOST_DOORS = 100
MOST_TALLIES = 500
MOST_GAMES_ON_PAPER = 1000

MOST_HEAPS = 6
LARGEST_HEAP = 15
MOST_PROPOSALS_OF_A_SEAT = 20
