package unattended

import (
	"context"
	"testing"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/wasm/run"
	"outrigger/wasm/run/runtest"
)

func TestOnlyTheSchedulesSitesAreOpenedAndOutOfSight(t *testing.T) {
	for call, want := range map[string]events.Status{
		`manage_tab {"action":"open","url":"https://tea.example/","active":true}`: events.Done,
		`manage_tab {"action":"open","url":"https://shop.example/"}`:              events.Waiting,
	} {
		rig := runtest.New(t, run.Handlers{catalog.ManageTab: run.Func(func(_ context.Context, _ run.Handle, a *run.Attempt) (run.Reply, error) {
			if a.Args["active"] != nil || a.Destination != "tea.example" {
				t.Errorf("the browser got %v", a.Args)
			}
			return run.Reply{}, nil
		})})
		rig.TermsOf = TermsOf
		opening := rig.Opening("c", call)
		opening[0].Message.Scopes = nil
		opening[1].Started.Tab, opening[1].Started.Unattended = nil, &events.Unattended{Mode: settings.Auto, Scopes: []string{"tea.example"}}
		if state := rig.Start(opening...); state.Status() != want || (state.Calls["c"].Intent != nil) != (want == events.Done) {
			t.Errorf("%s ended as %+v", call, state.Calls["c"].Result)
		}
	}
}
