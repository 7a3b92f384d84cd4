"""A save as SQLite and JSON, with none of Hushboard's own reading."""

import json
import sqlite3
from contextlib import closing


def query(path, sql, *values):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(sql, values).fetchall()


def entries_in(path):
    return [json.loads(entry) for (entry,) in query(path, "SELECT entry FROM entries ORDER BY number")]
