// Command chunks gives the benchmarks' baseline the product's own chunks and terms. It reads a JSON list of documents,
// and writes a line of JSON for each chunk.
package main

import (
	"bufio"
	"encoding/json"
	"log"
	"os"
	"slices"
	"strings"

	"outrigger/shared/knowledge"
)

func main() {
	var documents []knowledge.Document
	if err := json.NewDecoder(os.Stdin).Decode(&documents); err != nil {
		log.Fatal(err)
	}
	out := bufio.NewWriter(os.Stdout)
	var tokenizer knowledge.Tokenizer
	for _, document := range documents {
		for chunk := range knowledge.Chunks(document) {
			terms := strings.Join(slices.Collect(tokenizer.Terms(chunk.Searchable(document.Name))), " ")
			// Flush reports a failed write.
			_ = json.NewEncoder(out).Encode(map[string]string{"name": document.Name, "text": chunk.Text, "terms": terms})
		}
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}
