package server

import (
	"slices"

	"outrigger/shared/wire"
	"outrigger/wasm/gate"
	"outrigger/wasm/teach"
)

// Witness is the part of the worker that sees what the user does during a recording, and holds it.
type Witness interface {
	BeginShowing(wire.ShowingTerms) error
	ReadShowing() (wire.Showing, error)
	RemoveShown(id string) error
	EndShowing() error
	DiscardShowing() error
}

// serveTeaching fills in the methods that record a job by showing.
func (s *Server) serveTeaching(m *wire.Methods) {
	m.StartTeaching = command(s.startTeaching)
	m.GetTeaching = query(s.teaching)
	m.RemoveTaughtStep = command(func(step wire.TaughtRef) error { return s.Witness.RemoveShown(step.ID) })
	m.StopTeaching = query(func(none wire.None) (wire.Teaching, error) {
		if err := s.Witness.EndShowing(); err != nil {
			return wire.Teaching{}, err
		}
		return s.teaching(none)
	})
	m.DraftTaught = query(s.draftTaught)
	m.DiscardTeaching = command(func(wire.None) error { return s.Witness.DiscardShowing() })
}

func (s *Server) startTeaching(start wire.TeachingStart) error {
	locks := s.engine.Config.Settings().Locks
	if locks.Problem != nil {
		return gate.ClosedProblem(locks, "")
	}
	if start.Tab != 0 {
		tab, err := s.engine.Browser.Tab(start.Tab)
		if err == nil && tab != nil {
			err = gate.RefuseClosed(locks, tab.URL)
		}
		if err != nil {
			return err
		}
	}
	return s.Witness.BeginShowing(wire.ShowingTerms{Tab: start.Tab, Sites: locks.Sites, Files: !gate.Closed(locks, "file:///")})
}

func (s *Server) lesson() (teach.Lesson, error) {
	showing, err := s.Witness.ReadShowing()
	return teach.Read(showing, s.engine.Config.Settings().Locks), err
}

func (s *Server) teaching(wire.None) (wire.Teaching, error) {
	lesson, err := s.lesson()
	return lesson.View(s.engine.Config.SignIns(), s.engine.Config.Hider()), err
}

func (s *Server) draftTaught(review wire.TaughtReview) (wire.WorkflowText, error) {
	stored := s.engine.Config
	lesson, err := s.lesson()
	if err != nil {
		return wire.WorkflowText{}, err
	}
	for _, offer := range lesson.Offers(stored.SignIns()) {
		at := slices.IndexFunc(review.Save, func(taken wire.SignInInfo) bool { return taken.ID == offer.Info.ID })
		if at < 0 {
			continue
		}
		offer.Info.Name = review.Save[at].Name
		if err := stored.SaveSignIn(offer); err != nil {
			return wire.WorkflowText{}, err
		}
		s.broadcast(wire.Push{SignInsChanged: true, Settings: s.settingsPush().Settings})
	}
	return lesson.Draft(stored.SignIns(), stored.Hider(), s.engine.Catalog)
}
