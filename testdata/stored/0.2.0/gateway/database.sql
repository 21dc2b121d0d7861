SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE EXTENSION IF NOT EXISTS vector WITH SCHEMA public;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.answers (
    request bigint NOT NULL,
    status integer NOT NULL,
    content_type text NOT NULL,
    body bytea NOT NULL,
    kept timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.chunks (
    document bigint NOT NULL,
    ordinal integer NOT NULL,
    text text NOT NULL,
    start integer NOT NULL,
    lead text NOT NULL,
    headings text[],
    page integer NOT NULL
);
CREATE TABLE public.collections (
    id integer NOT NULL,
    name text NOT NULL,
    readers text[] NOT NULL,
    writers text[] NOT NULL,
    chunks bigint DEFAULT 0 NOT NULL,
    terms bigint DEFAULT 0 NOT NULL
);
ALTER TABLE public.collections ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.collections_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.documents (
    id bigint NOT NULL,
    collection integer NOT NULL,
    key text NOT NULL,
    name text NOT NULL,
    url text NOT NULL,
    text text NOT NULL,
    chunks integer NOT NULL,
    terms bigint NOT NULL,
    chunker integer NOT NULL,
    model text NOT NULL,
    added timestamp with time zone DEFAULT now() NOT NULL,
    gaps json
);
ALTER TABLE public.documents ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.documents_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.migrations (
    version integer NOT NULL,
    name text NOT NULL,
    applied timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.postings (
    collection integer NOT NULL,
    document bigint NOT NULL,
    term text NOT NULL COLLATE pg_catalog."C",
    chunks bytea NOT NULL
);
CREATE TABLE public.requests (
    serial bigint NOT NULL,
    user_name text NOT NULL,
    id text NOT NULL,
    token_id text NOT NULL,
    kind text NOT NULL,
    chat text NOT NULL,
    page text NOT NULL,
    model text NOT NULL,
    body_hash bytea NOT NULL,
    input text NOT NULL,
    output text DEFAULT ''::text NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint DEFAULT 0 NOT NULL,
    outcome text DEFAULT 'running'::text NOT NULL,
    started timestamp with time zone DEFAULT now() NOT NULL,
    ended timestamp with time zone,
    alive timestamp with time zone DEFAULT now() NOT NULL,
    stop boolean DEFAULT false NOT NULL
);
ALTER TABLE public.requests ALTER COLUMN serial ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.requests_serial_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.reviews (
    request bigint NOT NULL,
    rule text NOT NULL,
    text text NOT NULL,
    content_type text NOT NULL,
    body bytea,
    verdict text DEFAULT 'open'::text NOT NULL,
    reviewer text DEFAULT ''::text NOT NULL,
    note text DEFAULT ''::text NOT NULL,
    resolved timestamp with time zone
);
CREATE TABLE public.rules (
    id bigint NOT NULL,
    is_pattern boolean NOT NULL,
    text text NOT NULL
);
ALTER TABLE public.rules ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.rules_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.rules_version (
    version bigint NOT NULL
);
CREATE TABLE public.spaces (
    id integer NOT NULL,
    collection integer NOT NULL,
    model text NOT NULL,
    dimensions integer NOT NULL
);
ALTER TABLE public.spaces ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.spaces_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.tokens (
    id text NOT NULL,
    hash bytea NOT NULL,
    user_name text NOT NULL,
    issued timestamp with time zone DEFAULT now() NOT NULL,
    expires timestamp with time zone,
    revoked timestamp with time zone
);
CREATE TABLE public.usage (
    user_name text NOT NULL,
    day date NOT NULL,
    tokens bigint NOT NULL
);
CREATE TABLE public.users (
    name text NOT NULL,
    groups text[] DEFAULT '{}'::text[] NOT NULL,
    requests_per_minute integer NOT NULL,
    tokens_per_day bigint NOT NULL
);
CREATE TABLE public.vectors (
    document bigint NOT NULL,
    ordinal integer NOT NULL,
    space integer NOT NULL,
    embedding public.halfvec NOT NULL
)
WITH (toast_tuple_target='8160');
INSERT INTO public.answers VALUES (1, 200, 'text/event-stream', '\x646174613a207b2263686f69636573223a5b7b22696e646578223a302c2264656c7461223a7b22636f6e74656e74223a22596f7520686176652031322064617973206c6566742e227d2c2266696e6973685f726561736f6e223a2273746f70227d5d7d0a0a646174613a207b2263686f69636573223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a31392c22636f6d706c6574696f6e5f746f6b656e73223a31307d7d0a0a646174613a205b444f4e455d0a0a', '2026-12-31 10:00:06.209745+00');
INSERT INTO public.answers VALUES (2, 403, 'application/json', '\x7b226572726f72223a7b2274797065223a226f75747269676765725f67617465776179222c22636f6465223a22616e737765725f626c6f636b6564222c226d657373616765223a22596f7572206f7267616e69736174696f6e27732066696c74657220626c6f636b6564207468697320616e737765722c20616e642071756575656420697420666f7220726576696577206173206e756d62657220322e205265776f72642074686520726571756573742c206f722061736b20796f75722061646d696e6973747261746f7220746f2072656c6561736520697420616e64207468656e20726573756d652e222c226d6573736167655f7a68223a22e6ada4e59b9ee7ad94e5b7b2e8a2abe4bda0e68980e59ca8e7bb84e7bb87e79a84e8bf87e6bba4e8a784e58899e68ba6e688aaefbc8ce5b9b6e5b7b2e68f90e4baa4e5aea1e6a0b8efbc88e7bc96e58fb72032efbc89e38082e8afb7e68da2e4b880e7a78de8afb4e6b395efbc8ce68896e8afb7e7aea1e79086e59198e694bee8a18ce5908ee782b9e587bbe7bba7e7bbade38082227d7d', '2026-12-31 10:00:06.227906+00');
INSERT INTO public.chunks VALUES (1, 0, '# Travel

## Hotels

A hotel may cost up to 480 yuan a night.', 0, '', '{Travel,Hotels}', 0);
INSERT INTO public.chunks VALUES (1, 1, '## 出租车

出租车费用凭票报销。', 63, '', '{Travel,出租车}', 0);
INSERT INTO public.collections OVERRIDING SYSTEM VALUE VALUES (1, 'Handbook', '{sales}', '{}', 2, 40);
INSERT INTO public.documents OVERRIDING SYSTEM VALUE VALUES (1, 1, 'travel.md', 'travel.md', '', '# Travel

## Hotels

A hotel may cost up to 480 yuan a night.

## 出租车

出租车费用凭票报销。
', 2, 40, 2, 'scripted-embedder', '2026-12-31 10:00:06.13106+00', NULL);
INSERT INTO public.migrations VALUES (1, 'migrations/001_proxy.sql', '2026-12-31 10:00:05.832801+00');
INSERT INTO public.migrations VALUES (2, 'migrations/002_knowledge.sql', '2026-12-31 10:00:05.832801+00');
INSERT INTO public.migrations VALUES (3, 'migrations/003_gaps.sql', '2026-12-31 10:00:05.832801+00');
INSERT INTO public.postings VALUES (1, 1, '480', '\x00010b');
INSERT INTO public.postings VALUES (1, 1, 'cost', '\x00010b');
INSERT INTO public.postings VALUES (1, 1, 'hotel', '\x00030b');
INSERT INTO public.postings VALUES (1, 1, 'may', '\x00010b');
INSERT INTO public.postings VALUES (1, 1, 'night', '\x00010b');
INSERT INTO public.postings VALUES (1, 1, 'travel', '\x00030b01021d');
INSERT INTO public.postings VALUES (1, 1, 'yuan', '\x00010b');
INSERT INTO public.postings VALUES (1, 1, '凭', '\x01011d');
INSERT INTO public.postings VALUES (1, 1, '凭票', '\x01011d');
INSERT INTO public.postings VALUES (1, 1, '出', '\x01031d');
INSERT INTO public.postings VALUES (1, 1, '出租', '\x01031d');
INSERT INTO public.postings VALUES (1, 1, '报', '\x01011d');
INSERT INTO public.postings VALUES (1, 1, '报销', '\x01011d');
INSERT INTO public.postings VALUES (1, 1, '用', '\x01011d');
INSERT INTO public.postings VALUES (1, 1, '用凭', '\x01011d');
INSERT INTO public.postings VALUES (1, 1, '票', '\x01011d');
INSERT INTO public.postings VALUES (1, 1, '票报', '\x01011d');
INSERT INTO public.postings VALUES (1, 1, '租', '\x01031d');
INSERT INTO public.postings VALUES (1, 1, '租车', '\x01031d');
INSERT INTO public.postings VALUES (1, 1, '费', '\x01011d');
INSERT INTO public.postings VALUES (1, 1, '费用', '\x01011d');
INSERT INTO public.postings VALUES (1, 1, '车', '\x01031d');
INSERT INTO public.postings VALUES (1, 1, '车费', '\x01011d');
INSERT INTO public.postings VALUES (1, 1, '销', '\x01011d');
INSERT INTO public.requests OVERRIDING SYSTEM VALUE VALUES (1, 'ada', 'leave-request', '2f6e3052ee84', 'chat', '', '', 'scripted', '\x8478b0ff54262aa2116f0a03b5a8fc5f3dcb16fdcf4af520a40cda50cde19829', 'user: How much leave?', 'You have 12 days left.', 19, 10, 'answered', '2026-12-31 10:00:06.203306+00', '2026-12-31 10:00:06.209745+00', '2026-12-31 10:00:06.203306+00', false);
INSERT INTO public.requests OVERRIDING SYSTEM VALUE VALUES (2, 'ada', 'secret-request', '2f6e3052ee84', 'chat', '', '', 'scripted', '\xfef92012d5df131cf70215fa73c29f9ca8e8f2e21f20f878babc559448503df6', 'user: What is new?', 'It is called Project Heron.', 18, 10, 'blocked', '2026-12-31 10:00:06.221447+00', '2026-12-31 10:00:06.227906+00', '2026-12-31 10:00:06.221447+00', false);
INSERT INTO public.reviews VALUES (2, 'Project Heron', 'It is called Project Heron.', 'text/event-stream', '\x646174613a207b2263686f69636573223a5b7b22696e646578223a302c2264656c7461223a7b22636f6e74656e74223a2249742069732063616c6c65642050726f6a656374204865726f6e2e227d2c2266696e6973685f726561736f6e223a2273746f70227d5d7d0a0a646174613a207b2263686f69636573223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a31382c22636f6d706c6574696f6e5f746f6b656e73223a31307d7d0a0a646174613a205b444f4e455d0a0a', 'open', '', '', NULL);
INSERT INTO public.rules OVERRIDING SYSTEM VALUE VALUES (1, false, 'Project Heron');
INSERT INTO public.rules_version VALUES (2);
INSERT INTO public.spaces OVERRIDING SYSTEM VALUE VALUES (1, 1, 'scripted-embedder', 3);
INSERT INTO public.tokens VALUES ('2f6e3052ee84', '\x2f6e3052ee84ecdc0a6dd0483a4e3fbcbeb023a584977620d91d800f1cfa46b4', 'ada', '2026-12-31 10:00:05.971725+00', NULL, NULL);
INSERT INTO public.usage VALUES ('ada', '2026-12-31', 57);
INSERT INTO public.users VALUES ('ada', '{sales}', 120, 5000000);
INSERT INTO public.vectors VALUES (1, 0, 1, '[0.9951172,0,0.099487305]');
INSERT INTO public.vectors VALUES (1, 1, 1, '[0,0.9951172,0.099487305]');
SELECT pg_catalog.setval('public.collections_id_seq', 1, true);
SELECT pg_catalog.setval('public.documents_id_seq', 1, true);
SELECT pg_catalog.setval('public.requests_serial_seq', 2, true);
SELECT pg_catalog.setval('public.rules_id_seq', 1, true);
SELECT pg_catalog.setval('public.spaces_id_seq', 1, true);
ALTER TABLE ONLY public.answers
    ADD CONSTRAINT answers_pkey PRIMARY KEY (request);
ALTER TABLE ONLY public.chunks
    ADD CONSTRAINT chunks_pkey PRIMARY KEY (document, ordinal);
ALTER TABLE ONLY public.collections
    ADD CONSTRAINT collections_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_collection_key_key UNIQUE (collection, key);
ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (serial);
ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_user_name_id_key UNIQUE (user_name, id);
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_pkey PRIMARY KEY (request);
ALTER TABLE ONLY public.rules
    ADD CONSTRAINT rules_is_pattern_text_key UNIQUE (is_pattern, text);
ALTER TABLE ONLY public.rules
    ADD CONSTRAINT rules_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.spaces
    ADD CONSTRAINT spaces_collection_model_dimensions_key UNIQUE (collection, model, dimensions);
ALTER TABLE ONLY public.spaces
    ADD CONSTRAINT spaces_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.usage
    ADD CONSTRAINT usage_pkey PRIMARY KEY (user_name, day);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.vectors
    ADD CONSTRAINT vectors_pkey PRIMARY KEY (document, ordinal);
CREATE INDEX answers_kept_idx ON public.answers USING btree (kept);
CREATE UNIQUE INDEX collections_lower_idx ON public.collections USING btree (lower(name));
CREATE INDEX postings_document_idx ON public.postings USING btree (document);
CREATE INDEX postings_term_collection_idx ON public.postings USING btree (term, collection);
CREATE INDEX requests_serial_idx ON public.requests USING btree (serial) WHERE (outcome = 'running'::text);
CREATE INDEX requests_started_idx ON public.requests USING btree (started);
CREATE INDEX requests_user_name_body_hash_idx ON public.requests USING btree (user_name, body_hash) WHERE (outcome = 'blocked'::text);
CREATE INDEX requests_user_name_started_idx ON public.requests USING btree (user_name, started);
CREATE INDEX vectors_space_idx ON public.vectors USING btree (space);
ALTER TABLE ONLY public.answers
    ADD CONSTRAINT answers_request_fkey FOREIGN KEY (request) REFERENCES public.requests(serial) ON DELETE CASCADE;
ALTER TABLE ONLY public.chunks
    ADD CONSTRAINT chunks_document_fkey FOREIGN KEY (document) REFERENCES public.documents(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_collection_fkey FOREIGN KEY (collection) REFERENCES public.collections(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_request_fkey FOREIGN KEY (request) REFERENCES public.requests(serial) ON DELETE CASCADE;
ALTER TABLE ONLY public.spaces
    ADD CONSTRAINT spaces_collection_fkey FOREIGN KEY (collection) REFERENCES public.collections(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_user_name_fkey FOREIGN KEY (user_name) REFERENCES public.users(name) ON DELETE CASCADE;
ALTER TABLE ONLY public.vectors
    ADD CONSTRAINT vectors_document_fkey FOREIGN KEY (document) REFERENCES public.documents(id) ON DELETE CASCADE;
