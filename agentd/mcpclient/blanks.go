package mcpclient

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"outrigger/shared/daemon"
)

// maxInputs bounds the fields that a pasted text can ask the user to fill in.
const maxInputs = 50

var placeholder = regexp.MustCompile(`\$\{[\w:.-]+(?::-[^{}]*)?\}`)

// blanks fills in a configuration's placeholders, and lists them for the user.
type blanks struct {
	// declared are VS Code's inputs.
	declared []gjson.Result
	values   map[string]string
	met      []daemon.MCPInput
}

func (b *blanks) fill(server daemon.MCPServer) daemon.MCPServer {
	for _, field := range []*string{&server.Command, &server.Cwd, &server.URL, &server.ClientID, &server.Scopes} {
		*field = b.filled(*field, false)
	}
	for i, word := range server.Args {
		server.Args[i] = b.filled(word, false)
	}
	server.ClientSecret = b.filled(server.ClientSecret, true)
	for _, values := range []map[string]string{server.Env, server.Headers} {
		for _, name := range slices.Sorted(maps.Keys(values)) {
			values[name] = b.filled(values[name], true)
		}
	}
	return server
}

func (b *blanks) filled(text string, secret bool) string {
	return placeholder.ReplaceAllStringFunc(text, func(blank string) string {
		i := slices.IndexFunc(b.met, func(input daemon.MCPInput) bool { return input.Placeholder == blank })
		if i < 0 && len(b.met) == maxInputs {
			return blank
		} else if i < 0 {
			i, b.met = len(b.met), append(b.met, b.describe(blank, secret))
		}
		return cmp.Or(b.values[blank], b.met[i].Default, blank)
	})
}

func (b *blanks) describe(blank string, secret bool) daemon.MCPInput {
	name, fallback, _ := strings.Cut(blank[len("${"):len(blank)-len("}")], ":-")
	for _, input := range b.declared {
		if name == "input:"+input.Get("id").Str {
			return daemon.MCPInput{Placeholder: blank, Description: input.Get("description").Str, Default: input.Get("default").String(), Secret: input.Get("password").Bool()}
		}
	}
	return daemon.MCPInput{Placeholder: blank, Default: fallback, Secret: secret}
}
