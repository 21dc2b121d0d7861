package server

import (
	"cmp"
	"context"

	"outrigger/shared/i18n"
	"outrigger/shared/knowledge"
	"outrigger/shared/wire"
	"outrigger/wasm/retrieval"
)

// serveKnowledge fills in wire.KnowledgeMethods.
func (s *Server) serveKnowledge(m *wire.Methods) {
	ctx, base := context.Background(), s.engine.Knowledge
	m.ListKnowledge = query(func(wire.None) (wire.KnowledgeList, error) {
		collections, err := base.List(ctx)
		return wire.KnowledgeList{Collections: append([]knowledge.Collection{}, collections...), Problem: problemIn(cmp.Or(err, base.Local.Stalled()))}, nil
	})
	m.SaveCollection = command(func(c wire.CollectionName) error { return base.Local.SaveCollection(c.ID, c.Name) })
	m.DeleteCollection = command(func(ref wire.DocumentRef) error { return base.Local.DeleteCollection(ref.Collection) })
	m.AddDocument = query(func(added wire.NewDocument) (wire.AddedDocument, error) { return s.addDocument(ctx, added) })
	m.DeleteDocument = command(func(ref wire.DocumentRef) error {
		place, err := base.PlaceOf(ctx, ref.Collection)
		if err != nil {
			return err
		}
		defer s.knowledgeChanged()
		return place.Delete(ctx, ref.Collection, ref.Document)
	})
	m.SearchKnowledge = query(func(asked knowledge.Query) (wire.KnowledgeFound, error) {
		hits, err := base.Search(ctx, asked, nil)
		return wire.KnowledgeFound{Hits: append([]knowledge.Hit{}, hits...), Problem: problemIn(err)}, nil
	})
	m.ResumeIndexing = query(func(wire.None) (wire.None, error) {
		base.Local.Resume()
		return wire.None{}, nil
	})
}

func (s *Server) knowledgeChanged() { s.broadcast(wire.Push{KnowledgeChanged: true}) }

func problemIn(err error) *i18n.Problem {
	if err == nil {
		return nil
	}
	return i18n.AsProblem(err)
}

func (s *Server) addDocument(ctx context.Context, added wire.NewDocument) (wire.AddedDocument, error) {
	document, err := s.documentOf(ctx, added)
	if err != nil {
		return wire.AddedDocument{}, err
	}
	defer s.knowledgeChanged()
	clash, err := s.engine.Knowledge.Add(ctx, added, document)
	return wire.AddedDocument{Clash: clash}, err
}

func (s *Server) documentOf(ctx context.Context, added wire.NewDocument) (knowledge.Document, error) {
	switch {
	case added.Text == nil:
		return s.engine.PageDocument(ctx, added.Tab)
	case added.Text.Size > knowledge.MaxDocumentBytes:
		return knowledge.Document{}, retrieval.ProblemLong
	}
	text, err := s.files.ReadFile(added.Text.ID)
	return knowledge.Document{Name: added.Text.Name, Text: string(text), Gaps: added.Text.Gaps}, err
}
