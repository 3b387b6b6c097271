CREATE TABLE witness_edge (source text, target text);
CREATE TABLE witness_owner (session_id uuid, old bigint, new bigint, neglected boolean);
CREATE TABLE witness_intruder (message_id bigint);
CREATE TABLE witness_send (message_id bigint, after_takeover boolean, opted_out text);
CREATE TABLE witness_handled (name text, at timestamptz);
CREATE TABLE witness_document (document_id bigint, attempts integer, clauses bigint);

CREATE FUNCTION witness_session() RETURNS trigger AS $$ BEGIN
  IF OLD.state <> NEW.state THEN
    INSERT INTO witness_edge VALUES (OLD.state, NEW.state);
  END IF;
  IF OLD.operator_id IS NOT NULL AND OLD.operator_id IS DISTINCT FROM NEW.operator_id THEN
    INSERT INTO witness_owner
    VALUES (NEW.id, OLD.operator_id, NEW.operator_id, OLD.neglected_at IS NOT NULL);
  END IF;
  RETURN NULL;
END $$ LANGUAGE plpgsql;
CREATE TRIGGER witness AFTER UPDATE ON conversations_session FOR EACH ROW
  WHEN (OLD.state <> NEW.state OR OLD.operator_id IS DISTINCT FROM NEW.operator_id)
  EXECUTE FUNCTION witness_session();

CREATE FUNCTION witness_message() RETURNS trigger AS $$ BEGIN
  IF NEW.status = 'sending' AND OLD.status IS DISTINCT FROM 'sending' THEN
    INSERT INTO witness_send SELECT
      NEW.id,
      -- Once a person has closed it, the bot may still ask for a rating or confirm an opt-out.
      NEW.author = 'bot' AND EXISTS (
        SELECT FROM conversations_session
        WHERE contact_id = NEW.contact_id AND (state = 'HUMAN' OR (
          id = NEW.session_id AND operator_id IS NOT NULL
          AND NEW.purpose NOT IN ('rating', 'opt_out')))),
      -- The stored word counts even if the product made nothing of it.
      CASE WHEN EXISTS (
        SELECT FROM conversations_message WHERE contact_id = NEW.contact_id AND text = 'PARE')
      THEN 'all' ELSE (SELECT opted_out FROM conversations_contact WHERE id = NEW.contact_id) END;
  ELSIF NEW.author = 'customer' AND NEW.handled_by <> 'pending' THEN
    INSERT INTO witness_handled VALUES (NEW.provider_id, clock_timestamp());
  ELSIF TG_OP = 'INSERT' AND NEW.operator_id IS NOT NULL THEN
    INSERT INTO witness_intruder SELECT NEW.id FROM conversations_session
    WHERE id = NEW.session_id AND operator_id IS DISTINCT FROM NEW.operator_id;
  END IF;
  RETURN NULL;
END $$ LANGUAGE plpgsql;
CREATE TRIGGER witness AFTER INSERT OR UPDATE ON conversations_message
  FOR EACH ROW EXECUTE FUNCTION witness_message();

CREATE FUNCTION witness_document() RETURNS trigger AS $$ BEGIN
  INSERT INTO witness_document SELECT NEW.id, NEW.attempts, count(DISTINCT clause)
  FROM agents_passage, regexp_matches(text, 'Cláusula \d+', 'g') clause WHERE document_id = NEW.id;
  RETURN NULL;
END $$ LANGUAGE plpgsql;
CREATE TRIGGER witness AFTER INSERT OR UPDATE ON agents_document
  FOR EACH ROW WHEN (NEW.status = 'ready') EXECUTE FUNCTION witness_document();

-- The first reading of a document stalls at its last clause, so that it can be killed halfway.
CREATE FUNCTION stall() RETURNS trigger AS $$ BEGIN
  PERFORM pg_sleep(2) FROM agents_document WHERE id = NEW.document_id AND attempts <= 1;
  RETURN NEW;
END $$ LANGUAGE plpgsql;
CREATE TRIGGER stall BEFORE INSERT ON agents_passage
  FOR EACH ROW WHEN (NEW.text LIKE '%Cláusula $clauses %') EXECUTE FUNCTION stall();
