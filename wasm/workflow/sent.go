package workflow

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/wasm/chat"
)

// unwatched is how extension/tools/engine/action.ts says that no request could be seen.
const unwatched = "The debugger is unavailable"

// PathOf returns an address's path, with the route that a single-page application keeps after its #.
func PathOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	if route, _, _ := strings.Cut(parsed.EscapedFragment(), "?"); strings.HasPrefix(route, "/") {
		return parsed.EscapedPath() + "#" + route
	}
	return parsed.EscapedPath()
}

// pathPattern turns a path in which * stands for anything into an expression that Go and JavaScript read alike.
func pathPattern(path string) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(path), `\*`, ".+") + "$"
}

func fitsPath(pattern, path string) bool {
	fits, _ := regexp.MatchString(pathPattern(pattern), path) // all of it is quoted
	return fits
}

// WithInner returns a call and, of a script, the calls that it made.
func WithInner(call *chat.Call) []*chat.Call {
	all := []*chat.Call{call}
	for _, thread := range call.Threads {
		for _, round := range thread.Rounds {
			all = append(all, round.Calls...)
		}
	}
	return all
}

// requestsOf returns those of a call that may have reached a server.
func requestsOf(call *chat.Call) (sent []*chat.Receipt) {
	for _, each := range WithInner(call) {
		sent = append(sent, each.Receipts...)
	}
	return slices.DeleteFunc(sent, func(each *chat.Receipt) bool { return each.Fate == events.Unsent })
}

func mayNotBeRepeated(call *chat.Call) bool {
	return slices.ContainsFunc(WithInner(call), func(each *chat.Call) bool { return each.Intent != nil && each.Intent.Fingerprint != "" })
}

// maySubmit reports whether a call may have changed anything for good. A click with no receipt did not, if the workflow
// says which of its steps submit and this is another, or if the page said why it would not send.
func (k *walk) maySubmit(call *chat.Call, refused bool) bool {
	if k.onlySignedIn(call) {
		return false
	}
	if len(requestsOf(call)) > 0 || !mayNotBeRepeated(call) {
		return len(requestsOf(call)) > 0
	}
	if call.Tool == catalog.RunScript || call.Intent.Tab == 0 || call.Outcome() == events.Unknown || strings.Contains(call.Result.Text, unwatched) {
		return true
	}
	return !refused && (k.Workflow.Steps[k.Workflow.StepIndex(call.Workflow.Step)].submits() || !slices.ContainsFunc(k.Workflow.Steps, Step.submits))
}

func (s Step) submits() bool { return s.Expect.Sent != "" }

func (k *walk) onlySignedIn(call *chat.Call) bool {
	return k.Workflow.signsIn(k.Workflow.StepIndex(call.Workflow.Step)) &&
		!slices.ContainsFunc(call.Receipts, func(each *chat.Receipt) bool { return each.Consequence != "" })
}

// account says what a pass has submitted. refused is the call that the application turned down, if any.
func (k *walk) account(end *events.Pass, refused *chat.Call) {
	sent := slices.DeleteFunc(slices.Clone(k.pass.Calls), func(call *chat.Call) bool { return !k.maySubmit(call, call == refused) })
	end.NothingSent = len(sent) == 0 && end.Outcome != events.Unknown
	end.Rejected = len(sent) == 1 && sent[0] == refused
}

// submittedBefore counts the steps ahead of one that were recorded as submitting and did, and says whether any is left.
func (k *walk) submittedBefore(at int) (done int, more bool) {
	for i, step := range k.Workflow.Steps {
		if step.submits() && i < at && k.acted[step.ID] != nil {
			done++
		}
		more = more || step.submits() && i >= at
	}
	return done, more
}
