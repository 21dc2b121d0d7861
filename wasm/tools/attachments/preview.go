package attachments

import (
	"slices"
	"strings"
	"unicode/utf8"

	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/budget"
	"outrigger/wasm/llm"
	"outrigger/wasm/profile"
)

// Preview says what the thread's model would be given of each attachment, if the message were sent now.
func (f Reader) Preview(r profile.Thread, counter *budget.Counter, sent wire.Send) wire.FilesPreview {
	preview := wire.FilesPreview{Lacks: map[string]wire.Lack{}}
	endpoint, err := profile.Endpoint(r)
	if err != nil {
		return preview
	}
	var sight events.Sight
	if !llm.SeesImages(endpoint) {
		sight = events.Unseen
		if _, describes := r.Settings().Endpoint(r.Settings().VisionModel); describes {
			sight = events.Described
		}
	}
	files := slices.DeleteFunc(slices.Clone(sent.Attachments), func(file events.File) bool { return !file.Readable() })
	for _, file := range files {
		lack, share := wire.Lack{Gaps: file.Gaps}, profile.BudgetOf(endpoint).Share(len(files)+len(sent.Tabs))
		if sight != events.Unseen {
			lack = lack.WithScansShown()
		}
		if file.PictureID != "" || lack.Scans != nil {
			lack.Sight = sight
		}
		if file.TextID != "" {
			start, _ := f.Files.ReadPart(file.TextID, 0, share*budget.ReadAheadBytes) // a file that is gone fails at Send
			if page := counter.FirstPage(strings.ToValidUTF8(string(start), ""), share); len(page) < file.TextSize {
				lack.Part = utf8.RuneCountInString(page)
			}
		}
		preview.Lacks[file.ID] = lack
	}
	return preview
}
