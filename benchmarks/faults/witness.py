"""Triggers that record what the database saw, so that the product is not its own judge."""

import psycopg

TRIGGERS = """
CREATE TABLE witness_edge (source text, target text);
CREATE TABLE witness_send (message_id bigint, after_takeover boolean);
CREATE TABLE witness_handled (name text, at timestamptz);

CREATE FUNCTION witness_session() RETURNS trigger AS $$ BEGIN
  INSERT INTO witness_edge VALUES (OLD.state, NEW.state);
  RETURN NULL;
END $$ LANGUAGE plpgsql;
CREATE TRIGGER witness AFTER UPDATE ON conversations_session
  FOR EACH ROW WHEN (OLD.state <> NEW.state) EXECUTE FUNCTION witness_session();

CREATE FUNCTION witness_message() RETURNS trigger AS $$ BEGIN
  IF NEW.author = 'bot' AND NEW.status = 'sending' AND OLD.status <> 'sending' THEN
    INSERT INTO witness_send SELECT NEW.id, EXISTS (
      SELECT FROM conversations_session
      WHERE contact_id = NEW.contact_id
        AND (state = 'HUMAN' OR (id = NEW.session_id AND taken_at IS NOT NULL)));
  ELSIF NEW.author = 'customer' AND NEW.handled_by <> 'pending' THEN
    INSERT INTO witness_handled VALUES (NEW.provider_id, clock_timestamp());
  END IF;
  RETURN NULL;
END $$ LANGUAGE plpgsql;
CREATE TRIGGER witness AFTER INSERT OR UPDATE ON conversations_message
  FOR EACH ROW EXECUTE FUNCTION witness_message();
"""

# Polling aside, a product with nothing left to do has none of these.
UNFINISHED = """
SELECT (SELECT count(*) FROM conversations_webhookitem WHERE status = 'pending')
     + (SELECT count(*) FROM core_job WHERE status = 'pending' AND kind NOT LIKE 'sac.poll%')
     + (SELECT count(*) FROM conversations_message
        WHERE handled_by = 'pending' OR status IN ('queued', 'sending')
           OR (status = 'unknown' AND NOT escalated))
"""


def install(database_url: str) -> None:
    with psycopg.connect(database_url) as database:
        database.execute(TRIGGERS)


def is_quiet(database_url: str) -> bool:
    with psycopg.connect(database_url) as database:
        return database.execute(UNFINISHED).fetchall() == [(0,)]
