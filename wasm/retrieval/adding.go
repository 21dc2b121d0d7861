package retrieval

import (
	"context"

	"outrigger/shared/knowledge"
	"outrigger/shared/wire"
)

// Add puts a document in a collection. No other goes that the user has not picked: where one would, it returns the clash.
func (b *Base) Add(ctx context.Context, asked wire.NewDocument, document knowledge.Document) (*knowledge.Clash, error) {
	place, err := b.PlaceOf(ctx, asked.Collection)
	if err != nil {
		return nil, err
	}
	add := func(document knowledge.Document) (*knowledge.Clash, error) {
		return place.Add(ctx, asked.Collection, document)
	}
	clash, err := add(document)
	switch {
	case clash == nil || err != nil:
	case clash.With.ID == asked.Replaces || clash.With.ID == asked.Overwrites:
		clash, err = nil, place.Put(ctx, asked.Collection, document)
	case asked.KeepBoth && clash.Same == "":
		_, clash, err = knowledge.AddBeside(document, add)
	}
	if clash != nil || err != nil || asked.Replaces == "" {
		return clash, err
	}
	return nil, place.Delete(ctx, asked.Collection, asked.Replaces)
}
