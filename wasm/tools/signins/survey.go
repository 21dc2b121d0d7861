package signins

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/lazy"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/profile"
	"outrigger/wasm/run"
	"outrigger/wasm/signin"
)

const (
	// surveyTool is served by extension/tools/sign-ins.ts. It is in no catalog, so only this package can call it.
	surveyTool = "sign_in_survey"
	// freshRounds is how long a model is taken to remember a hint.
	freshRounds = 8
)

// passwordLine is a password field in an outline or a listing. It may be in a frame from another site than the tab's.
var passwordLine = lazy.Regexp(`(?m)^\W*\d+ password\b`)

// survey looks at those frames of a call's tab that are on the sign-ins' sites.
func (b *Browser) survey(ctx context.Context, call wire.BrowserCall, of signin.List, withText bool) (frames []wire.SignInFrame) {
	asked := wire.SignInSurvey{WithText: withText}
	for _, each := range of {
		asked.Origins = append(asked.Origins, each.Origins()...)
	}
	reply, err := b.Chrome.Run(ctx, wire.BrowserCall{ID: call.ID, Chat: call.Chat, Tool: surveyTool, Args: plainjson.Of(asked), Tab: call.Tab, Sites: call.Sites})
	if err != nil || json.Unmarshal([]byte(reply.Data), &frames) != nil {
		return nil
	}
	return frames
}

// showsSecret is false of a page that cannot be read, since that cannot be captured or searched either.
func (b *Browser) showsSecret(ctx context.Context, call wire.BrowserCall) bool {
	saved := b.Config.SignIns()
	if len(saved) == 0 {
		return false
	}
	frames := b.survey(ctx, call, saved, true)
	hider := b.Config.Hider()
	return slices.ContainsFunc(frames, func(frame wire.SignInFrame) bool { return hider.Hide(frame.Text) != frame.Text })
}

// Hint names the sign-ins for the page that a call has ended on, if that asks for one. It goes with the call's reply,
// so the prefix of a request never changes for it.
func (b *Browser) Hint(ctx context.Context, r run.Handle, a *run.Attempt, reply run.Reply) string {
	saved := b.Config.SignIns()
	if len(saved) == 0 || reply.URL == "" || a.Call.Workflow != nil || !r.MayUse(r.Tools().Find(catalog.FillForm)) {
		return ""
	}
	showsPassword := passwordLine().MatchString(reply.Data)
	untold := slices.DeleteFunc(slices.Clone(saved), func(each signin.SignIn) bool {
		return !each.Fits(reply.URL) && !showsPassword || !mayUse(r, each) || wasTold(r, each)
	})
	tabID := reply.WorkingTab
	if tabID == 0 && a.Tab != nil && (a.Rule.OnTab || a.Tool.Name == catalog.ManageTab) {
		tabID = a.Tab.ID
	}
	if len(untold) == 0 || tabID == 0 {
		return ""
	}
	call := wire.BrowserCall{ID: r.State().ID + "/" + a.Call.ID, Chat: r.State().ID, Sites: r.Settings().Locks.Sites}
	var frames []wire.SignInFrame
	r.Waiting(func() {
		if call.Tab, _ = b.Tab(tabID); call.Tab != nil {
			frames = b.survey(ctx, call, untold, false)
		}
	})
	var offers []string
	for _, each := range untold {
		if slices.ContainsFunc(frames, func(frame wire.SignInFrame) bool { return frame.Asks && each.Fits(frame.Origin) }) {
			offers = append(offers, standInsOf(each))
		}
	}
	if offers == nil {
		return ""
	}
	return fmt.Sprintf("The user has saved how to sign in here. If the task needs that, give each field one of these as its whole value, and the real one is typed: %s.", strings.Join(offers, "; or "))
}

func standInsOf(each signin.SignIn) string {
	var all []string
	for _, part := range each.Parts() {
		all = append(all, signin.StandIn{Name: each.Name, Part: part}.String())
	}
	return strings.Join(all, ", ")
}

func wasTold(r run.Handle, each signin.SignIn) bool {
	offer := standInsOf(each)
	return slices.ContainsFunc(chat.Latest(profile.Rounds(r), freshRounds), func(round *chat.Round) bool {
		return slices.ContainsFunc(round.Calls, func(call *chat.Call) bool { return strings.Contains(call.Text, offer) })
	})
}
