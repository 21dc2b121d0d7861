CREATE TABLE users (
  name text PRIMARY KEY,
  groups text[] NOT NULL DEFAULT '{}',
  -- 0 is no limit.
  requests_per_minute int NOT NULL,
  tokens_per_day bigint NOT NULL
);

CREATE TABLE tokens (
  id text PRIMARY KEY,
  hash bytea NOT NULL UNIQUE,
  user_name text NOT NULL REFERENCES users ON DELETE CASCADE,
  issued timestamptz NOT NULL DEFAULT now(),
  expires timestamptz,
  revoked timestamptz
);

CREATE TABLE usage (
  user_name text NOT NULL,
  day date NOT NULL,
  tokens bigint NOT NULL,
  PRIMARY KEY (user_name, day)
);

-- The audit record. It outlives its user, so it has no foreign key.
CREATE TABLE requests (
  serial bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  user_name text NOT NULL,
  id text NOT NULL,
  token_id text NOT NULL,
  kind text NOT NULL,
  chat text NOT NULL,
  page text NOT NULL,
  model text NOT NULL,
  body_hash bytea NOT NULL,
  input text NOT NULL,
  output text NOT NULL DEFAULT '',
  input_tokens bigint NOT NULL,
  output_tokens bigint NOT NULL DEFAULT 0,
  outcome text NOT NULL DEFAULT 'running',
  started timestamptz NOT NULL DEFAULT now(),
  ended timestamptz,
  -- The replica that works on the request renews alive, and looks at stop as it does.
  alive timestamptz NOT NULL DEFAULT now(),
  stop boolean NOT NULL DEFAULT false,
  UNIQUE (user_name, id)
);
CREATE INDEX ON requests (user_name, started);
CREATE INDEX ON requests (started);
CREATE INDEX ON requests (serial) WHERE outcome = 'running';

-- Responses, kept a short while to be fetched again.
CREATE TABLE answers (
  request bigint PRIMARY KEY REFERENCES requests ON DELETE CASCADE,
  status int NOT NULL,
  content_type text NOT NULL,
  body bytea NOT NULL,
  kept timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON answers (kept);

CREATE TABLE rules (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  is_pattern boolean NOT NULL,
  text text NOT NULL,
  UNIQUE (is_pattern, text)
);

-- One row, counted up with each change of the rules, so that a replica knows when to read them again.
CREATE TABLE rules_version (version bigint NOT NULL);
INSERT INTO rules_version VALUES (1);

CREATE TABLE reviews (
  request bigint PRIMARY KEY REFERENCES requests ON DELETE CASCADE,
  rule text NOT NULL,
  text text NOT NULL,
  content_type text NOT NULL,
  -- NULL if the model did not finish.
  body bytea,
  verdict text NOT NULL DEFAULT 'open',
  reviewer text NOT NULL DEFAULT '',
  note text NOT NULL DEFAULT '',
  resolved timestamptz
);
CREATE INDEX ON requests (user_name, body_hash) WHERE outcome = 'blocked';
