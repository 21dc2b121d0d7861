package agent

import (
	"context"
	"testing"

	"outrigger/shared/events"
	"outrigger/shared/settings"
)

func withoutModel(s *settings.Settings) {
	s.Providers, s.Model = []settings.Provider{}, settings.ModelRef{}
}

func TestDrivenRunKeepsItsDriverAndNeedsNoModel(t *testing.T) {
	drivers["twice"] = func(r *runner, _ context.Context) (bool, error) {
		if len(r.Calls) == 2 {
			return true, nil
		}
		return false, r.call(events.Call{Tool: "interact_element", Args: string(r.Run.Driver.Data)})
	}
	defer delete(drivers, "twice")
	w := newWorld(t, withoutModel)
	w.must(w.with(chatID, func(s *session) error {
		return s.start(s.startedBy(events.Driver{Kind: "twice", Data: []byte(`{"text":"Buy"}`)}, &w.tabs[0]))
	}))
	w.answer(events.AllowOnce)
	w.expect(events.Waiting)
	w.must(w.Stop(chatID))

	w.restart("second")
	w.must(w.Resume(w.message("")))
	if state := w.expect(events.Done); state.Run.Driver == nil || w.timesRan("interact_element") != 1 || len(w.requests) != 0 {
		t.Fatalf("driver %v, %d clicks, %d requests", state.Run.Driver, w.timesRan("interact_element"), len(w.requests))
	}
}
