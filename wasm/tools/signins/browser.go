package signins

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/config"
	"outrigger/wasm/hiding"
	"outrigger/wasm/signin"
)

// leastCodeLife is how long a code must still hold when it is typed.
const leastCodeLife = 2 * time.Second

// Chrome is the part of the browser that takes calls, or gives text from pages.
type Chrome interface {
	Tab(id int) (*events.Tab, error)
	Tabs() ([]events.Tab, error)
	Prepare(ctx context.Context, call wire.BrowserCall) (wire.Prepared, error)
	Run(ctx context.Context, call wire.BrowserCall) (wire.BrowserResult, error)
}

// Browser stands between the core and Chrome. A sign-in's values join a call here, after its intent is on disk, and are
// masked here in all that comes back, so nothing else in the core handles them.
type Browser struct {
	Chrome Chrome
	Config *config.Config

	// unmasked holds, by call, the targets whose names had a secret in them: the page is asked for those that it gave.
	unmasked sync.Map
	// spent holds the codes that this worker has typed last, by sign-in.
	spent sync.Map
}

// Tab implements Chrome.
func (b *Browser) Tab(id int) (*events.Tab, error) {
	tab, err := b.Chrome.Tab(id)
	return hiding.Hidden(b.Config.Hider(), tab), err
}

// Tabs implements Chrome.
func (b *Browser) Tabs() ([]events.Tab, error) {
	tabs, err := b.Chrome.Tabs()
	return hiding.Hidden(b.Config.Hider(), tabs), err
}

// Prepare implements Chrome. It gives the page no value.
func (b *Browser) Prepare(ctx context.Context, call wire.BrowserCall) (wire.Prepared, error) {
	saved := b.Config.SignIns()
	call.Targets = b.asGiven(call)
	entries, refusal := entriesFor(saved, call, nil)
	if refusal != nil {
		return wire.Prepared{Failure: refusal}, nil
	}
	call.SignIns = entries
	prepared, err := b.Chrome.Prepare(ctx, call)
	if _, refusal := entriesFor(saved, call, prepared.Targets); refusal != nil {
		return wire.Prepared{Failure: refusal}, nil
	}
	hidden := hiding.Hidden(b.Config.Hider(), prepared)
	for i, target := range prepared.Targets {
		if target != hidden.Targets[i] {
			b.unmasked.Store(call.ID, prepared.Targets)
		}
	}
	return hidden, b.hiddenError(err)
}

func (b *Browser) asGiven(call wire.BrowserCall) []events.Target {
	if given, ok := b.unmasked.LoadAndDelete(call.ID); ok && call.Targets != nil {
		return given.([]events.Target)
	}
	return call.Targets
}

// Run implements Chrome.
func (b *Browser) Run(ctx context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
	call.Targets = b.asGiven(call)
	// A ruling goes on with a call that has had its values.
	if call.Ruling == nil {
		if refusal := b.complete(ctx, &call); refusal != nil {
			return *refusal, nil
		}
	}
	reply, err := b.Chrome.Run(ctx, call)
	hider := b.Config.Hider()
	if reply.Partial || gjson.GetBytes(call.Args, "cursor").Exists() {
		reply.Data = hider.HidePaged(reply.Data)
	}
	return hiding.Hidden(hider, reply), b.hiddenError(err)
}

// complete gives a call its values. A sign-in may have been changed or removed while the user was asked, so it is judged again.
func (b *Browser) complete(ctx context.Context, call *wire.BrowserCall) (refusal *wire.BrowserResult) {
	saved := b.Config.SignIns()
	if call.SignIns, refusal = entriesFor(saved, *call, call.Targets); refusal != nil {
		return refusal
	}
	values := map[signin.StandIn]string{}
	for i, asked := range usesIn(call.Tool, call.Args) {
		if values[asked.StandIn] == "" {
			values[asked.StandIn] = b.valueOf(ctx, *saved.Named(asked.Name), asked.Part)
		}
		if call.SignIns[i].Value = values[asked.StandIn]; ctx.Err() != nil {
			return failure(*call, "Stopped before it began.")
		}
	}
	// A search cuts its snippets anywhere, and its count alone would spell the secret out.
	if (call.Tool == catalog.CapturePage || call.Tool == catalog.SearchInPage) && b.showsSecret(ctx, *call) {
		return failure(*call, "The page shows a saved password or TOTP secret, which a picture or a search cannot hide. Read it with page_content.")
	}
	return nil
}

func (b *Browser) hiddenError(err error) error {
	if err == nil {
		return nil
	}
	if hidden := b.Config.Hider().Hide(err.Error()); hidden != err.Error() {
		return errors.New(hidden)
	}
	return err
}

func failure(call wire.BrowserCall, why string) *wire.BrowserResult {
	return &wire.BrowserResult{Failed: true, Text: why + " Nothing was done.", URL: cmp.Or(call.Tab, &events.Tab{}).URL}
}

// entriesFor judges each stand-in of a call by the frame that holds its target, once the targets are known.
func entriesFor(saved signin.List, call wire.BrowserCall, targets []events.Target) (entries []wire.SignInEntry, refusal *wire.BrowserResult) {
	for _, asked := range usesIn(call.Tool, call.Args) {
		var address string
		if asked.target < len(targets) {
			address = cmp.Or(targets[asked.target].Frame, call.Tab.URL)
		}
		if why := whyNot(saved, asked, address); why != "" {
			return nil, failure(call, why)
		}
		entries = append(entries, wire.SignInEntry{Target: asked.target, Part: asked.Part, Origins: saved.Named(asked.Name).Origins()})
	}
	return entries, nil
}

func (b *Browser) valueOf(ctx context.Context, each signin.SignIn, part wire.SignInPart) string {
	switch part {
	case wire.UserPart:
		return each.User
	case wire.PasswordPart:
		return each.Password
	default:
		return b.freshCode(ctx, each)
	}
}

// freshCode waits for the next code if this one is about to lapse or has been typed, since a site takes each only once.
func (b *Browser) freshCode(ctx context.Context, each signin.SignIn) string {
	code, until := each.TOTP.Code(time.Now())
	if last, _ := b.spent.Load(each.ID); last == code || time.Until(until) < leastCodeLife {
		select {
		case <-ctx.Done():
			return ""
		case <-time.After(time.Until(until)):
		}
		code, _ = each.TOTP.Code(until)
	}
	b.spent.Store(each.ID, code)
	b.Config.HideCode(code)
	return code
}
