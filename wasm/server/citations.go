package server

import (
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/cite"
)

var problemNoSource = &i18n.Problem{Code: "no_source", Message: i18n.T("This chat has no source with that number.", "此对话中没有该编号的来源。")}

func (s *Server) openSource(ref wire.SourceRef) (passage wire.Passage, err error) {
	failed := s.engine.Inspect(ref.Chat, func(state *chat.State) {
		if ref.Source < 1 || ref.Source > len(state.Sources) {
			err = problemNoSource
			return
		}
		passage = cite.Open(state.Sources[ref.Source-1], ref.Quote)
	})
	if failed != nil {
		return passage, failed
	}
	return passage, err
}
