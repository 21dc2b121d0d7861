package retrieval

import (
	"bytes"
	"encoding/json"
	"fmt"

	"outrigger/shared/knowledge"
	"outrigger/wasm/store"
)

// format is the version of every record under "knowledge/". A document of format 2 may have packed terms.
const format = 2

const (
	collectionKey = "knowledge/collection/"
	documentKey   = "knowledge/document/"
	textKey       = "knowledge/text/"
	// These have a record for each segment: a run of a document's chunks that is indexed, embedded and stored in one step.
	chunksKey  = "knowledge/chunks/"
	termsKey   = "knowledge/terms/"
	vectorsKey = "knowledge/vectors/"

	segmentChunks = 1 << chunkBits
)

type collection struct {
	Format int    `json:"format"`
	ID     string `json:"id"`
	Name   string `json:"name"`
}

// document is committed with each segment, so it always tells where to go on.
type document struct {
	knowledge.Entry
	Format     int    `json:"format"`
	Collection string `json:"collection"`
	// Chunker is the knowledge.Version that made the segments, and Read how many bytes of the text they cover.
	Chunker int  `json:"chunker"`
	Read    int  `json:"read"`
	Indexed bool `json:"indexed"`
	// Embedded counts the segments that have vectors, all of them in Space.
	Embedded int   `json:"embedded"`
	Space    space `json:"space"`
}

// space tells apart vectors that cannot be compared.
type space struct {
	Model      string `json:"model"`
	Dimensions int    `json:"dimensions"`
}

// held is a document with what has been read of its index. A search reads the rest.
type held struct {
	document
	terms   []terms
	vectors []vectors
}

func (d document) segments() int { return (d.Chunks + segmentChunks - 1) / segmentChunks }

func (d document) key(kind string, segment int) string {
	return fmt.Sprintf("%s%s/%06d", kind, d.ID, segment)
}

func (d document) record() store.Record { return store.JSON(documentKey+d.ID, d) }

// erasure deletes the first count segments of one kind.
func (d document) erasure(kind string, count int) []store.Record {
	records := make([]store.Record, count)
	for i := range records {
		records[i].Key = d.key(kind, i)
	}
	return records
}

func (d document) indexErasure() []store.Record {
	return append(append(d.erasure(chunksKey, d.segments()), d.erasure(termsKey, d.segments())...), d.erasure(vectorsKey, d.Embedded)...)
}

func (d document) wholeErasure() []store.Record {
	return append(d.indexErasure(), store.Record{Key: documentKey + d.ID}, store.Record{Key: textKey + d.ID})
}

// encodeChunks gives each chunk a line of JSON, so that a search decodes only its hits.
func encodeChunks(chunks []knowledge.Chunk) []byte {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	for _, chunk := range chunks {
		_ = encoder.Encode(chunk) // plain data
	}
	return lines.Bytes()
}

// readChunks returns a document's chunks from one number up to another, which must be in one segment.
func readChunks(s store.Store, d document, from, to int) ([]knowledge.Chunk, error) {
	record, err := readOne(s, d.key(chunksKey, from/segmentChunks))
	if err != nil {
		return nil, err
	}
	chunks := make([]knowledge.Chunk, to-from)
	for i, line := range bytes.Split(record, []byte("\n"))[from%segmentChunks:][:len(chunks)] {
		if err := json.Unmarshal(line, &chunks[i]); err != nil {
			return nil, err
		}
	}
	return chunks, nil
}

func readOne(s store.Store, key string) ([]byte, error) {
	values, err := s.Read(key, key)
	if err != nil {
		return nil, err
	}
	if len(values) == 0 {
		return nil, fmt.Errorf("the record %s is missing", key)
	}
	return values[0], nil
}
