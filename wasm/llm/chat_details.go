package llm

import (
	"strings"

	"github.com/tidwall/gjson"
)

// reasoningDetails puts OpenRouter's streamed reasoning_details, or LiteLLM's thinking_blocks, together as a plain
// reply would have them: a signature covers the whole of its text, so fragments cannot go back one by one.
type reasoningDetails []*reasoningDetail

type reasoningDetail struct {
	kind, index string
	fields      object
	text        strings.Builder
	signed      bool
}

// textFields names the field that is streamed in fragments, by the type of detail.
var textFields = map[string]string{"reasoning.text": "text", "reasoning.summary": "summary", "thinking": "thinking"}

// add takes a fragment, and returns its readable text.
func (d *reasoningDetails) add(fragment gjson.Result) string {
	if !fragment.IsObject() {
		return ""
	}
	kind, index := fragment.Get("type").Str, fragment.Get("index").Raw
	var detail *reasoningDetail
	if len(*d) > 0 {
		detail = (*d)[len(*d)-1]
	}
	if detail == nil || textFields[kind] == "" || detail.kind != kind || detail.index != index || detail.signed {
		detail = &reasoningDetail{kind: kind, index: index, fields: object{}}
		*d = append(*d, detail)
	}
	for name, value := range fragment.Map() {
		if _, known := detail.fields[name]; !known || value.String() != "" {
			detail.fields[name] = raw(value)
		}
	}
	detail.signed = fragment.Get("signature").Str != ""
	text := fragment.Get(textFields[kind]).Str
	detail.text.WriteString(text)
	return text
}

// asBlocks returns them as Claude takes them back, without the index that only orders a stream.
func (d reasoningDetails) asBlocks() []object {
	blocks := d.merged()
	for _, block := range blocks {
		delete(block, "index")
	}
	return blocks
}

func (d reasoningDetails) merged() []object {
	all := make([]object, len(d))
	for i, detail := range d {
		if all[i] = detail.fields; detail.text.Len() > 0 {
			all[i][textFields[detail.kind]] = detail.text.String()
		}
	}
	return all
}
