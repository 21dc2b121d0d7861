package proxy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"outrigger/gateway/upstream"
)

const (
	imageTokens = 1000
	// maxDepth is where estimate stops looking inside, as each level reads its text again.
	maxDepth = 6
)

// estimate guesses a request's tokens from all the text in it.
func estimate(request gjson.Result) int64 { return tokensIn(request, 0) }

func tokensIn(value gjson.Result, depth int) (tokens int64) {
	if value.Type != gjson.JSON || depth == maxDepth {
		return upstream.Tokens(value.String())
	}
	for key, inner := range value.ForEach {
		switch key.Str {
		case "image_url":
			tokens += imageTokens
		case "encrypted_content":
			// Its length says little, and the model's server reports what it counted.
		default:
			tokens += tokensIn(inner, depth+1)
		}
	}
	return tokens
}

// inputOf returns what is new in a request: the messages since the model last spoke. Earlier ones have records of their own.
func inputOf(request gjson.Result) string {
	messages := request.Get("messages").Array()
	if request.Get("input.0").IsObject() {
		messages = request.Get("input").Array()
	}
	if len(messages) == 0 {
		return textOf(request.Get("input")) + request.Get("query").Str
	}
	var lines []string
	for _, message := range slices.Backward(messages) {
		role := roleOf(message)
		if len(lines) > 0 && (role == "assistant" || role == "system") {
			break
		}
		lines = append(lines, role+": "+textOf(message.Get("content"))+textOf(message.Get("output")))
	}
	slices.Reverse(lines)
	return strings.Join(lines, "\n")
}

// roleOf also places the items of the Responses API, which have a role only if they are messages.
func roleOf(message gjson.Result) string {
	if strings.HasSuffix(message.Get("type").Str, "_output") {
		return "tool"
	}
	return cmp.Or(message.Get("role").Str, "assistant")
}

// textOf reads a string, or a list of strings or of typed parts.
func textOf(content gjson.Result) string {
	var text strings.Builder
	for i, part := range content.Array() {
		if i > 0 {
			text.WriteByte(' ')
		}
		if text.WriteString(part.Str); !part.IsObject() {
			continue
		}
		text.WriteString(part.Get("text").Str)
		if part.Get("image_url").Exists() {
			text.WriteString("[image]")
		}
	}
	return text.String()
}
