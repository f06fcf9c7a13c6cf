-- One match of each kind for each browser. AUTOINCREMENT keeps a replaced match's id, and so its versions, dead.
CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner TEXT NOT NULL,
    kind TEXT NOT NULL,
    setup TEXT NOT NULL,
    lines INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    changed REAL NOT NULL,
    UNIQUE (owner, kind)
);
CREATE INDEX matches_by_age ON matches (changed);

CREATE TABLE match_lines (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (match, number)
) WITHOUT ROWID;
