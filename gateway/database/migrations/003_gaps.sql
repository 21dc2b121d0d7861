-- What a document's text lacks of its file.
ALTER TABLE documents ADD COLUMN gaps json;
