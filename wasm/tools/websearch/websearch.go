// Package websearch has search_web as an ordinary chat uses it: research's engines, with the results as sources to cite.
package websearch

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/research"
	"outrigger/wasm/run"
)

const (
	maxQueryRunes = 400
	snippetRunes  = 400
)

// Tool is the handler.
type Tool struct {
	// Browser loads the results.
	Browser run.Handler
}

// Aim points the call at the engine that the user chose, or at where that has redirected it.
func (t Tool) Aim(r run.Handle, a *run.Attempt) (run.Step, error) {
	// The engine's site needs no grant, so an address of the caller's could read the user's mail there.
	if given, _ := a.Tool.Check(a.Call.Args); given.String("url") != "" {
		return nil, run.Failure("give only query. The search engine is the one in the user's settings.")
	}
	if query := a.Args.String("query"); strings.TrimSpace(query) == "" || utf8.RuneCountInString(query) > maxQueryRunes {
		return nil, run.Failure("query must have 1 to %d characters. Nothing was searched.", maxQueryRunes)
	}
	options, address := r.Settings().Research, a.Args.String("url")
	if address == "" {
		var err error
		if address, err = research.SearchURL(options, "q"); err != nil {
			return nil, run.Failure("the search engine has no usable address. The user can set one in settings, under Deep research.")
		}
		a.Destination = gate.ScopeOf(address)
		a.Scopes = append(a.Scopes, a.Destination)
	}
	// A schedule may send what it has read to any site that it can reach, so the engine must be one of its own.
	a.Open = research.IsEngine(options, address) && r.State().Run.Unattended == nil
	load, err := t.Browser.Aim(r, a)
	return run.Func(func(ctx context.Context, r run.Handle, a *run.Attempt) (run.Reply, error) {
		// Only by now are masked values back in the query.
		if a.Args.String("url") == "" {
			a.Args["url"], _ = research.SearchURL(options, a.Args.String("query")) // the settings were tried above
			a.Args["json"] = options.Engine == settings.Searxng
		}
		reply, err := load.Run(ctx, r, a)
		if reply.Visit != nil {
			reply = replyTo(options, a, reply.Visit)
		}
		return reply, err
	}), err
}

func replyTo(options settings.ResearchOptions, a *run.Attempt, visit *wire.Visit) run.Reply {
	outcome := research.Searched(options, a.Args, visit)
	switch {
	case outcome.Again != nil:
		return run.Reply{Redirect: plainjson.Of(outcome.Again)}
	case outcome.Skip != "":
		return run.Reply{Failed: true, Text: fmt.Sprintf(
			"the search was blocked: %s %s. Tell the user, who can open it in a tab or choose another engine in settings.",
			a.Destination, obstacle(outcome.Skip, visit.Status))}
	case len(outcome.Found) == 0:
		return run.Reply{Text: a.Destination + " showed no results. Try other words."}
	}
	reply := run.Reply{Text: fmt.Sprintf("Results: %d. Each is a snippet; read its page for more.", len(outcome.Found))}
	for _, link := range outcome.Found {
		title := cmp.Or(link.Title, link.URL)
		reply.Sources = append(reply.Sources, research.NewSource(title, link.URL, chat.Clip(cmp.Or(link.Snippet, title), snippetRunes)))
	}
	// It may be a private site's search of itself, made with the user's cookies.
	if options.Engine == settings.OwnTemplate {
		a.Result.Private = []string{a.Destination}
	}
	return reply
}

func obstacle(why events.SkipReason, status int) string {
	switch {
	case status == 0:
		return "did not answer"
	case why == events.Captcha:
		return fmt.Sprintf("asks for a CAPTCHA or limits searches (HTTP %d)", status)
	case why == events.LoginWall:
		return fmt.Sprintf("refused, or asks for a sign-in (HTTP %d)", status)
	default:
		return fmt.Sprintf("answered with an error (HTTP %d)", status)
	}
}
