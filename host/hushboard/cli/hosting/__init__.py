"""Running a table, for `play` and `replay`. `serving` loads the web server, so import it only when needed."""
