// Package secrets holds values that only the browser may be given, and keeps them out of the journal.
package secrets

import (
	"maps"
	"net/url"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/hiding"
	"outrigger/wasm/workflow"
)

// Values are the secrets that bear on a run.
type Values struct {
	// Given are a workflow's secret parameters, by name. They last as long as the run and the worker.
	Given map[string]string
	// Saved hides the sign-ins.
	Saved hiding.Hider
}

// Keep holds the answer to a question for a secret, and returns what the journal gets instead.
func (s *Values) Keep(question *events.Question, answer string) string {
	if question == nil || !question.Secret {
		return answer
	}
	if s.Given == nil {
		s.Given = map[string]string{}
	}
	s.Given[question.Text] = answer
	return hiding.Mask
}

// Retire keeps what was given so far from the next workflow, which may have a parameter of the same name. It is still hidden.
func (s *Values) Retire() {
	retired := map[string]string{}
	for name, secret := range s.Given {
		retired[" "+name] = secret // no parameter's name holds a space
	}
	s.Given = retired
}

// Reveal returns a call's arguments with its step's secrets in place of their stand-ins. address names the one that is a URL.
func (s *Values) Reveal(call events.Call, args catalog.Args, address string) catalog.Args {
	if call.Workflow == nil {
		return args
	}
	args = maps.Clone(args)
	for _, name := range call.Workflow.Secrets {
		for argument, value := range args {
			secret := s.Given[name]
			if argument == address {
				secret = url.QueryEscape(secret)
			}
			args[argument] = workflow.MapStrings(value, func(text string) string { return strings.ReplaceAll(text, workflow.StandIn(name), secret) })
		}
	}
	return args
}

func (s *Values) hider() hiding.Hider {
	all := s.Saved
	for _, secret := range s.Given {
		all = all.WithPart(secret)
	}
	return all
}

// Hide masks every secret in a text: the run's own, and those of all sign-ins.
func (s *Values) Hide(text string) string { return s.hider().Hide(text) }

// HideInPath leaves the site readable, for the gate.
func (s *Values) HideInPath(address string) string { return s.hider().HideInPath(address) }

// HideIn masks the secrets in a reply. An undo would put a mask where a secret was, so it is dropped.
func (s *Values) HideIn(reply wire.BrowserResult) wire.BrowserResult {
	hider := s.hider()
	if reply.Undo != nil && len(hider) > 0 && (len(s.Given) > 0 || strings.Contains(hider.Hide(string(reply.Undo.Args)), hiding.Mask)) {
		reply.Undo = nil
	}
	// It is in our own words, which may name a stand-in.
	hint := reply.Hint
	reply = hiding.Hidden(hider, reply)
	reply.Hint = hint
	return reply
}
