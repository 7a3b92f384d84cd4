"""A seeded player who knows which magnet is which, fumbles, and does what the table tells him."""
