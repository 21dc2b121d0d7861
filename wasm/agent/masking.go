package agent

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/egress"
	"outrigger/wasm/gate"
	"outrigger/wasm/llm"
	"outrigger/wasm/mask"
	"outrigger/wasm/workflow"
)

// The journal holds real values, and only a model's calls hold placeholders. The vault is one more view of the journal.

// ledger is a chat's vault, and how much of the journal it has been taught.
type ledger struct {
	vault  *mask.Vault
	taught int
	// typedOn are the sites of the user's latest message, and workingOn is the site of the latest page read.
	typedOn   []string
	workingOn string
}

var filesScope = catalog.Files.Scope()

// vault returns the chat's values as of now.
func (s *session) vault() *mask.Vault {
	if masker := s.engine.Guard.Masker(); s.ledger.vault == nil || s.ledger.vault.Masker != masker || s.ledger.taught > len(s.Events) {
		s.ledger = ledger{vault: masker.NewVault()}
	}
	for ; s.ledger.taught < len(s.Events); s.ledger.taught++ {
		s.ledger.learn(s.State, s.Events[s.ledger.taught])
	}
	return s.ledger.vault
}

// learn ties values to the place that gave them. What a model wrote is no such place.
func (l *ledger) learn(state *chat.State, e events.Event) {
	switch {
	case e.Message != nil:
		var site string
		if e.Message.Tab != nil {
			site = gate.ScopeOf(e.Message.Tab.URL)
		}
		l.typedOn = append([]string{site, filesScope}, e.Message.Scopes...)
		l.vault.Learn(e.Message.Text, e.Seq, l.typedOn...)
		l.vault.Learn(e.Message.Context, e.Seq, site)
	case e.Answered != nil:
		l.vault.Learn(e.Answered.Text, e.Seq, l.workingOn)
	case e.Reply != nil:
		l.vault.Adopt(e.Reply.Exchange.Unmasked, e.Seq)
	case e.Helped != nil:
		l.vault.Adopt(e.Helped.Exchange.Unmasked, e.Seq)
	case e.Offered != nil:
		l.vault.Learn(e.Offered.System, e.Seq)
	case e.Result != nil && state.Calls[e.Result.Call].Tool == catalog.ReadAttachment:
		l.vault.Learn(e.Result.Text, e.Seq, l.typedOn...)
	case e.Result != nil:
		site := gate.ScopeOf(e.Result.URL)
		l.workingOn = cmp.Or(site, l.workingOn)
		l.vault.Learn(e.Result.Text, e.Seq, cmp.Or(site, e.Result.Source))
		for _, source := range e.Result.Sources {
			l.vault.Learn(source.Text, e.Seq, gate.ScopeOf(source.URL))
		}
	}
}

func (r *runner) errand(purpose string) egress.Errand {
	errand := egress.Errand{Chat: r.ID, Thread: r.threadID, Purpose: purpose}
	if r.settings().Masking {
		errand.Vault = r.vault()
	}
	return errand
}

// place is where a call's arguments go and its output comes from, or "" if that is within the extension.
func (a *attempt) place() string {
	if a.Rule.OnWorkspace && a.daemon != nil {
		return filesScope
	}
	return a.Destination
}

// reveal puts values back in a call's arguments: all of them if the call stays on this computer, and otherwise only those
// that came from where it goes. Subtasks keep the placeholders, as their own calls come this way.
func (r *runner) reveal(a *attempt, rawArgs string) error {
	// Deep research takes its queries from a model's words, in which the values are back already.
	if a.tool.Name == catalog.SearchWeb && r.settings().Masking {
		_, withheld := r.vault().Reveal(r.vault().Mask(a.args.String("query"), mask.Latest), a.place(), strings.Clone)
		return refuseWithheld(withheld, a.place())
	}
	if !mask.Holds(rawArgs) || startsSubtasks(a.tool) {
		return nil
	}
	vault, place := r.vault(), a.place()
	local := place == "" && !a.Rule.OnTab || a.Rule.OnWorkspace && a.tool.Name != catalog.AgentExec
	var withheld []string
	for name, value := range a.args {
		spell := strings.Clone
		if name == a.Rule.Address {
			spell = func(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }
		}
		reveal := func(text string) string {
			if local {
				return vault.Restore(text)
			}
			revealed, left := vault.Reveal(text, place, spell)
			withheld = append(withheld, left...)
			return revealed
		}
		a.args[name] = workflow.MapStrings(value, reveal)
	}
	// With masking off, what only looks like a placeholder is text like any other.
	if !r.settings().Masking && vault.Restore(rawArgs) == rawArgs {
		return nil
	}
	return refuseWithheld(withheld, place)
}

func refuseWithheld(withheld []string, place string) error {
	if len(withheld) == 0 {
		return nil
	}
	slices.Sort(withheld)
	return &verdict{events.Refused, "Refused: " + chat.Clip(strings.Join(slices.Compact(withheld), ", "), 300) + " did not come from " + cmp.Or(place, "this page") +
		". A masked value goes only to the site that it came from, or where the user typed it. Nothing was run. If it is needed here, ask the user to type it."}
}

// restore puts every value back in text that stays on this computer.
func (s *session) restore(text string) string {
	if !mask.Holds(text) {
		return text
	}
	return s.vault().Restore(text)
}

// Unmasked calls look with the chat as it would be had its model seen the real values, as a recorded workflow needs them.
func (e *Engine) Unmasked(id string, look func(*chat.State)) error {
	return e.with(id, func(s *session) error {
		restored := slices.Clone(s.Events)
		for i, event := range restored {
			if event.Reply == nil {
				continue
			}
			reply := *event.Reply
			reply.Calls, restored[i].Reply = slices.Clone(reply.Calls), &reply
			for j, call := range reply.Calls {
				reply.Calls[j].Args = mask.InJSON(call.Args, func(_, text string) string { return s.restore(text) })
			}
		}
		look(chat.Replay(id, restored))
		return nil
	})
}

// showsImages reports whether a result's image would reach any model.
func (r *runner) showsImages() bool {
	if r.driven() {
		return r.Run.Driver.IsOutsideAgent()
	}
	own, _ := r.endpoint()
	_, described := r.settings().Endpoint(r.settings().VisionModel)
	return described || llm.SeesImages(own.Model)
}

// approveImage shows the user an image before a model sees it, since masking cannot cover one. The call has run, so
// whatever goes wrong here only withholds the image.
func (r *runner) approveImage(ctx context.Context, a *attempt, result *events.Result) {
	if result.Image == nil || !r.settings().Masking || !r.showsImages() {
		return
	}
	asked := events.Asked{Action: a.action(), Needs: []events.Need{{Kind: events.NeedImage}}, Image: result.Image}
	if result.ImageAnswer = events.NoAnswer; r.ask(ctx, a.call, asked, r.settings().Limits.ApprovalSeconds) == nil {
		result.ImageAnswer = a.call.Approval.Answer
	}
	if result.ShownImage() == nil {
		result.Text = joinLines(result.Text, "The image is withheld: masking is on, and the user did not approve it. Read the page as text.")
	}
}
