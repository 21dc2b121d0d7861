// Package cite is the one way in which an answer points to its sources.
//
// A tool makes text citable by returning it as sources, in place of Data:
//
//	return wire.BrowserResult{
//		Text:    "2 passages match.",
//		Sources: []events.Source{{Title: "Handbook.pdf", Place: "Leave › Sick days, p. 3", Text: chunk}},
//	}, nil
//
// The core numbers them, saves them in the call's result, and shows them to the model as data, followed by
// Instruction. The model cites with a marker, [3: "the quoted words"]. When the transcript is rendered, each quote is
// looked for in the saved text: one that is there opens the source at that passage, and any other is marked unverified.
package cite

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"outrigger/shared/events"
	"outrigger/shared/lazy"
	"outrigger/shared/wire"
)

// Instruction tells a model how to cite.
const Instruction = `After each claim that rests on a source, cite it as [N: "words"]: the source's number and a short ` +
	`phrase copied from it exactly, in its own language, with nothing left out. One quote to a bracket. Quotes are checked. Do not list the sources yourself.`

// maxMarkerBytes bounds the search for a marker's end, which keeps parsing linear.
const maxMarkerBytes = 2000

var (
	quoted  = lazy.Regexp(`^\[\^?(\d{1,5})(?:\s*[:：]\s*|\s+)["“”「『'‘](.+?)["“”」』'’]\s*\]`)
	bare    = lazy.Regexp(`^\[\^?(\d{1,5})\]`)
	escaped = lazy.Regexp(`\\([[:punct:]])`)
)

// Marker reads the marker that a line starts with, and returns its length in bytes, or 0 if there is none.
// With unquoted set, a number alone in brackets is one too.
func Marker(line []byte, unquoted bool) (citation wire.Citation, length int) {
	line = line[:min(len(line), maxMarkerBytes)]
	line = line[:bytes.LastIndexByte(line, ']')+1]
	found := quoted().FindSubmatch(line)
	if found != nil {
		citation.Quote = string(found[2])
	} else if found = bare().FindSubmatch(line); found == nil || !unquoted {
		return citation, 0
	}
	citation.Source, _ = strconv.Atoi(string(found[1])) // it is all digits
	return citation, len(found[0])
}

// Heading names a source to a model.
func Heading(source events.Source) string {
	heading := fmt.Sprintf("Source %d: %s", source.Number, source.Title)
	for _, detail := range []string{source.Place, source.URL} {
		if detail != "" {
			heading += " | " + detail
		}
	}
	return strings.Join(strings.Fields(heading), " ")
}

// List is sources as a model is shown them.
func List(sources []events.Source) string {
	var entries []string
	for _, source := range sources {
		entries = append(entries, Heading(source)+"\n"+source.Text)
	}
	return strings.Join(entries, "\n\n")
}

// Number returns the sources with their numbers, and those of them that are not among the saved ones.
func Number(saved, sources []events.Source) (numbered, added []events.Source) {
	numbers := map[events.Source]int{}
	for _, source := range saved {
		number := source.Number
		source.Number = 0
		numbers[source] = number
	}
	for _, source := range sources {
		source.Number = 0
		number, known := numbers[source]
		if !known {
			number = len(saved) + len(added) + 1
			numbers[source] = number
		}
		source.Number = number
		if numbered = append(numbered, source); !known {
			added = append(added, source)
		}
	}
	return numbered, added
}

// Check marks the citations whose quotes are in the saved sources, and returns the sources that they name, without their text.
func Check(citations []wire.Citation, saved []events.Source) (cited []events.Source) {
	texts := map[int]*readings{}
	for i, citation := range citations {
		if citation.Source < 1 || citation.Source > len(saved) {
			continue
		}
		if texts[citation.Source] == nil {
			texts[citation.Source] = readingsOf(saved[citation.Source-1])
		}
		_, _, citations[i].Verified = texts[citation.Source].locate(citation.Quote)
	}
	for i, source := range saved {
		if source.Text = ""; texts[i+1] != nil {
			cited = append(cited, source)
		}
	}
	return cited
}
