CREATE EXTENSION IF NOT EXISTS vector;

CREATE TABLE collections (
  id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  name text NOT NULL,
  -- Groups. A writer also reads.
  readers text[] NOT NULL,
  writers text[] NOT NULL,
  -- Totals for BM25.
  chunks bigint NOT NULL DEFAULT 0,
  terms bigint NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX ON collections (lower(name));

CREATE TABLE documents (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  collection int NOT NULL REFERENCES collections ON DELETE CASCADE,
  key text NOT NULL,
  name text NOT NULL,
  url text NOT NULL,
  text text NOT NULL,
  chunks int NOT NULL,
  terms bigint NOT NULL,
  -- What it was indexed with: the chunker's version, and the embedding model or ''.
  chunker int NOT NULL,
  model text NOT NULL,
  added timestamptz NOT NULL DEFAULT now(),
  UNIQUE (collection, key)
);

CREATE TABLE chunks (
  document bigint NOT NULL REFERENCES documents ON DELETE CASCADE,
  ordinal int NOT NULL,
  text text NOT NULL,
  start int NOT NULL,
  lead text NOT NULL,
  headings text[],
  page int NOT NULL,
  PRIMARY KEY (document, ordinal)
);

-- A term's chunks within one document: ordinal, count and the chunk's length, as varints. A foreign key would be
-- checked for each of millions of rows, so the gateway deletes these itself.
CREATE TABLE postings (
  collection int NOT NULL,
  document bigint NOT NULL,
  term text COLLATE "C" NOT NULL,
  chunks bytea NOT NULL
);
CREATE INDEX ON postings (term, collection);
CREATE INDEX ON postings (document);

-- The vectors of one collection from one model. Only those of one space are ever compared, and a large space has an
-- HNSW index of its own, so that no other group's vectors crowd a search.
CREATE TABLE spaces (
  id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  collection int NOT NULL REFERENCES collections ON DELETE CASCADE,
  model text NOT NULL,
  dimensions int NOT NULL,
  UNIQUE (collection, model, dimensions)
);

CREATE TABLE vectors (
  document bigint NOT NULL REFERENCES documents ON DELETE CASCADE,
  ordinal int NOT NULL,
  space int NOT NULL,
  embedding halfvec NOT NULL,
  PRIMARY KEY (document, ordinal)
) WITH (toast_tuple_target = 8160);
CREATE INDEX ON vectors (space);
