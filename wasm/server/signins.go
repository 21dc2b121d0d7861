package server

import "outrigger/shared/wire"

func (s *Server) serveSignIns(m *wire.Methods) {
	stored := s.engine.Config
	changed := func(err error) error {
		if err == nil {
			s.broadcast(wire.Push{SignInsChanged: true, Settings: s.settingsPush().Settings})
		}
		return err
	}
	m.ListSignIns = query(func(wire.None) (wire.SignIns, error) {
		all := wire.SignIns{List: []wire.SignInInfo{}}
		for _, each := range stored.SignIns() {
			all.List = append(all.List, each.Info())
		}
		return all, nil
	})
	m.SaveSignIn = command(func(draft wire.SignInDraft) error { return changed(stored.SaveSignIn(draft)) })
	m.DeleteSignIn = command(func(ref wire.SignInRef) error { return changed(stored.DeleteSignIn(ref.ID)) })
}
