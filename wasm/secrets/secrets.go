// Package secrets holds values that only the browser may be given, and keeps them out of the journal.
package secrets

import (
	"maps"
	"net/url"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/workflow"
)

const secretMask = "••••••••"

// Values are those of a workflow's secret parameters, by name. They last as long as the run and the worker.
type Values map[string]string

// Keep holds the answer to a question for a secret, and returns what the journal gets instead.
func (s *Values) Keep(question *events.Question, answer string) string {
	if question == nil || !question.Secret {
		return answer
	}
	if *s == nil {
		*s = Values{}
	}
	(*s)[question.Text] = answer
	return secretMask
}

// Reveal returns a call's arguments with its step's secrets in place of their stand-ins. address names the one that is a URL.
func (s Values) Reveal(call events.Call, args catalog.Args, address string) catalog.Args {
	if call.Workflow == nil {
		return args
	}
	args = maps.Clone(args)
	for _, name := range call.Workflow.Secrets {
		for argument, value := range args {
			secret := s[name]
			if argument == address {
				secret = url.QueryEscape(secret)
			}
			args[argument] = workflow.MapStrings(value, func(text string) string { return strings.ReplaceAll(text, workflow.StandIn(name), secret) })
		}
	}
	return args
}

// hide masks the secrets in text from a page, as they are typed, quoted or put in an address.
func (s Values) hide(text string) string {
	for _, secret := range s {
		quoted := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(secret)
		for _, spelling := range []string{secret, quoted, url.QueryEscape(secret), url.PathEscape(secret)} {
			if secret != "" {
				text = strings.ReplaceAll(text, spelling, secretMask)
			}
		}
	}
	return text
}

// HideInPath leaves the site readable, for the gate.
func (s Values) HideInPath(address string) string {
	if parts := strings.SplitN(address, "/", 4); len(parts) == 4 {
		return strings.Join(append(parts[:3], s.hide(parts[3])), "/")
	}
	return address
}

// HideIn masks the secrets in a reply, and drops the parts that cannot be masked.
func (s Values) HideIn(reply wire.BrowserResult) wire.BrowserResult {
	if len(s) > 0 {
		reply.Text, reply.Data, reply.URL, reply.Undo = s.hide(reply.Text), s.hide(reply.Data), s.HideInPath(reply.URL), nil
		if card := reply.Card; card != nil && s.hide(string(card.Data)) != string(card.Data) {
			reply.Card = nil
		}
	}
	return reply
}
