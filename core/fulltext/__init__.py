"""Full-text search by the database's own index: FTS5 on SQLite, `tsvector` on PostgreSQL."""
