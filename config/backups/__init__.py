"""All of a site's data in one zip file, which restores into SQLite or PostgreSQL.

`manifest.json` names the migrations that had been applied, and `rows/` holds each table as JSON
lines. Rows are read and written through the models of those migrations, not today's, so a later
release can back up a database that it has not yet migrated, and restore an old file.
"""
