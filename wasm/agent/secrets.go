package agent

import (
	"maps"
	"net/url"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/workflow"
)

const secretMask = "••••••••"

// secrets are the values of a workflow's secret parameters. They last as long as the run and the worker.
type secrets map[string]string

// askForSecret asks in the chat, unless the user has just declined to answer.
func (r *runner) askForSecret(pass *chat.Pass, step, name string) error {
	if len(pass.Calls) > 0 {
		last := pass.Calls[len(pass.Calls)-1]
		if last.Workflow.Errand == events.ToAskSecret && last.Round.Seq > r.Run.Seq && (last.Approval == nil || last.Approval.Answer != events.AllowOnce) {
			return problem("no_secret", "The workflow needs “%s” to go on. Resume to enter it.", "工作流需要“%s”才能继续。请点击继续并输入。", name)
		}
	}
	return r.call(events.Call{
		Tool: catalog.ClarifyQuestion, Args: string(plainjson.Of(catalog.Args{"question": name, "options": []string{}})),
		Workflow: &events.ForWorkflow{Step: step, Errand: events.ToAskSecret, Secrets: []string{name}},
	})
}

// keepSecret holds the answer to a question for a secret, and returns what the journal gets instead.
func (s *session) keepSecret(approval *chat.Approval, answer string) string {
	if approval.Question == nil || !approval.Question.Secret {
		return answer
	}
	if s.secrets == nil {
		s.secrets = secrets{}
	}
	s.secrets[approval.Question.Text] = answer
	return secretMask
}

// lacksSecret reports whether the call's secrets went with an earlier worker.
func (s *session) lacksSecret(call *chat.Call) bool {
	if call.Workflow != nil && call.Workflow.Errand == events.ToAct {
		for _, name := range call.Workflow.Secrets {
			if s.secrets[name] == "" {
				return true
			}
		}
	}
	return false
}

// reveal returns a call's arguments with its step's secrets in place of their stand-ins. Only the browser gets them.
func (s secrets) reveal(a *attempt) catalog.Args {
	if a.call.Workflow == nil {
		return a.args
	}
	args := maps.Clone(a.args)
	for _, name := range a.call.Workflow.Secrets {
		for argument, value := range args {
			secret := s[name]
			if argument == a.Rule.Address {
				secret = url.QueryEscape(secret)
			}
			args[argument] = workflow.MapStrings(value, func(text string) string { return strings.ReplaceAll(text, workflow.StandIn(name), secret) })
		}
	}
	return args
}

// hide masks the secrets in text from a page, as they are typed, quoted or put in an address.
func (s secrets) hide(text string) string {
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

// hideInPath leaves the site readable, for the gate.
func (s secrets) hideInPath(address string) string {
	if parts := strings.SplitN(address, "/", 4); len(parts) == 4 {
		return strings.Join(append(parts[:3], s.hide(parts[3])), "/")
	}
	return address
}

func (s secrets) hideIn(reply wire.BrowserResult) wire.BrowserResult {
	if len(s) > 0 {
		reply.Text, reply.Data, reply.URL, reply.Undo = s.hide(reply.Text), s.hide(reply.Data), s.hideInPath(reply.URL), nil
		if card := reply.Card; card != nil && s.hide(string(card.Data)) != string(card.Data) {
			reply.Card = nil
		}
	}
	return reply
}
