package passwords

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/wasm/hiding"
	"outrigger/wasm/signin"
)

// Profile masks all of a profile's secrets in its stored records, for a backup. A password that is short or a plain word
// is masked only in the chat that typed it, and where the user's typing is kept.
type Profile struct {
	typed                map[string][]string
	everywhere, inTyping hiding.Hider
	inChats              map[string]hiding.Hider
}

// OfProfile takes the typed passwords by chat.
func OfProfile(typed map[string][]string, signIns signin.List, keys []string) Profile {
	p := Profile{typed: typed, inChats: map[string]hiding.Hider{}}
	var all []string
	for _, own := range typed {
		all = append(all, own...)
	}
	for _, each := range signIns {
		if all = append(all, each.Password); each.TOTP != nil {
			p.everywhere = p.everywhere.WithKey(each.TOTP.Secret)
		}
	}
	isPlain := func(secret string) bool { return !hiding.IsDistinct(secret) }
	p.everywhere = with(p.everywhere, slices.DeleteFunc(slices.Concat(all, keys), isPlain))
	p.inTyping = with(p.everywhere, slices.DeleteFunc(all, hiding.IsDistinct))
	return p
}

// Clues are those of the secrets that are masked everywhere.
func (p Profile) Clues() []string { return p.everywhere.Clues() }

func (p Profile) hiderFor(key string) hiding.Hider {
	family, rest, _ := strings.Cut(key, "/")
	if family == "typed" || family == "inbox" {
		return p.inTyping
	}
	id, _, _ := strings.Cut(rest, "/")
	if _, made := p.inChats[id]; !made {
		p.inChats[id] = with(p.everywhere, slices.DeleteFunc(slices.Clone(p.typed[id]), hiding.IsDistinct))
	}
	return p.inChats[id]
}

// Hide returns a record's JSON with the secrets masked, and byte for byte if it has none.
func (p Profile) Hide(key, record string) (string, error) {
	hider := p.hiderFor(key)
	if strings.HasPrefix(key, "event/") {
		return changed(key, record, func(event events.Event) events.Event { return Without(hider, []events.Event{event})[0] })
	}
	return changed(key, record, func(value any) any { return inTexts(hider, value) })
}

func changed[T any](key, record string, hide func(T) T) (string, error) {
	var value T
	decoder := json.NewDecoder(strings.NewReader(record))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		return "", fmt.Errorf("reading the record %s: %w", key, err)
	}
	if hidden := hide(value); !reflect.DeepEqual(hidden, value) {
		return string(plainjson.Of(hidden)), nil
	}
	return record, nil
}

// inTexts is for a record whose type is not known here. Its numbers and field names stay, so that it still opens.
func inTexts(hider hiding.Hider, value any) any {
	switch value := value.(type) {
	case string:
		return hiding.Hidden(hider, value)
	case []any:
		hidden := make([]any, len(value))
		for i, each := range value {
			hidden[i] = inTexts(hider, each)
		}
		return hidden
	case map[string]any:
		hidden := make(map[string]any, len(value))
		for field, each := range value {
			if hidden[field] = each; !isOurs(field) {
				hidden[field] = inTexts(hider, each)
			}
		}
		return hidden
	}
	return value
}

// isOurs reports whether a JSON field ties records together or holds our own word.
func isOurs(field string) bool {
	ours := []string{"id", "chat", "openChat", "thread", "tool", "day", "sent", "at", "kind", "status", "outcome", "shelf", "type", "stamp"}
	return strings.HasSuffix(field, "Id") || slices.Contains(ours, field)
}
