package mcpclient

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"outrigger/shared/daemon"
)

// maxTextBytes is far more than a model is shown of one result.
const maxTextBytes = 1 << 20

// resultOf puts a result into text and one image, and names in brackets what it leaves out.
func resultOf(given *mcp.CallToolResult) daemon.MCPResult {
	result := daemon.MCPResult{IsError: given.IsError}
	var parts []string
	var binary bool
	addBytes := func(mediaType string, data []byte) {
		binary = true
		if result.Image == nil && strings.HasPrefix(mediaType, "image/") {
			result.Image, result.ImageType = data, mediaType
		} else {
			parts = append(parts, fmt.Sprintf("[%s, %d bytes: not shown]", mediaType, len(data)))
		}
	}
	for _, content := range given.Content {
		switch part := content.(type) {
		case *mcp.TextContent:
			parts = append(parts, part.Text)
		case *mcp.ImageContent:
			addBytes(part.MIMEType, part.Data)
		case *mcp.AudioContent:
			addBytes(part.MIMEType, part.Data)
		case *mcp.ResourceLink:
			parts = append(parts, strings.TrimSpace(fmt.Sprintf("[%s](%s) %s", part.Name, part.URI, part.Description)))
		case *mcp.EmbeddedResource:
			if part.Resource == nil {
				continue
			}
			if parts = append(parts, strings.TrimSpace("["+part.Resource.URI+"]\n"+part.Resource.Text)); part.Resource.Blob != nil {
				addBytes(part.Resource.MIMEType, part.Resource.Blob)
			}
		}
	}
	if given.StructuredContent != nil && !repeats(given.StructuredContent, parts, binary) {
		var encoded strings.Builder
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(given.StructuredContent) // it was decoded from JSON
		parts = append(parts, strings.TrimSpace(encoded.String()))
	}
	result.Content = strings.Join(parts, "\n")
	if over := len(result.Content) - maxTextBytes; over > 0 {
		head, tail := result.Content[:maxTextBytes/2], result.Content[maxTextBytes/2+over:]
		result.Content = strings.ToValidUTF8(fmt.Sprintf("%s\n[%d bytes cut]\n%s", head, over, tail), "")
	}
	return result
}

// repeats reports whether structured content says only what the other parts do, as it mostly does.
func repeats(structured any, parts []string, binary bool) bool {
	forms := []any{structured}
	// Servers wrap what is not an object in one with a single field.
	if object, _ := structured.(map[string]any); len(object) == 1 {
		for name, value := range object {
			if name == "content" && binary {
				return true
			}
			forms = append(forms, value)
		}
	}
	return slices.ContainsFunc(parts, func(part string) bool {
		var parsed any
		decoder := json.NewDecoder(strings.NewReader(part))
		decoder.UseNumber()
		isJSON := decoder.Decode(&parsed) == nil
		return slices.ContainsFunc(forms, func(form any) bool { return reflect.DeepEqual(form, part) || isJSON && reflect.DeepEqual(form, parsed) })
	})
}
