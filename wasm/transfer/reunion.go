package transfer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/hiding"
)

// places names each message and reply so that it is known in another copy of the chat, where its Seq may differ and its
// passwords may be masked.
func places(journal []events.Event, passwords hiding.Hider) map[string]int {
	seqs, times, after := map[string]int{}, map[string]int{}, ""
	for _, event := range journal {
		switch {
		case event.Message != nil:
			after = event.Message.ID
			seqs[after] = event.Seq
		case event.Reply != nil && event.Thread == "":
			said := after + "\x00" + passwords.Hide(event.Reply.Text)
			times[said]++
			seqs[fmt.Sprint(said, "\x00", times[said])] = event.Seq
		}
	}
	return seqs
}

// BesideID is for a chat that must be kept beside another copy of itself. The same messages always get the same one.
func (c Chat) BesideID() string {
	return IDOf(c.ID + strings.Join(slices.Sorted(maps.Keys(places(c.Events, nil))), "\x00"))
}

// Archived reports whether the chat was in the archive when it was exported.
func (c Chat) Archived() bool {
	for _, event := range slices.Backward(c.Events) {
		if event.Shelved != nil || event.Message != nil || event.Copied != nil {
			return event.Shelved != nil && event.Shelved.Shelf == events.Archived
		}
	}
	return false
}

// Reunite reports whether the chat here has all of a file's messages. If so, it returns the events that bring it the
// file's newer title and bookmarks. No bookmark is taken away.
func Reunite(here *chat.State, passwords hiding.Hider, file Chat) (filing []events.Event, whole bool) {
	// Its ID says that it has the same messages, and its dates may be those of the import.
	if file.Converted {
		return nil, true
	}
	ours, seqHere := places(here.Events, passwords), map[int]int{}
	for place, seq := range places(file.Events, passwords) {
		if seqHere[seq] = ours[place]; ours[place] == 0 {
			return nil, false
		}
	}
	if title := lastTitle(file.Events); title.ChosenAt > lastTitle(here.Events).ChosenAt && title.Title != passwords.Hide(here.Title) && title.Title != here.Title {
		filing = append(filing, events.Event{Titled: &title})
	}
	pinnedHere, pinnedThere, pins := pinTimes(here.Events), pinTimes(file.Events), here.Info().Pins
	filed := chat.Replay(file.ID, file.Events).Info()
	for _, there := range filed.Pins {
		if seq := seqHere[there]; seq > 0 && !here.Rewound(seq) && !slices.Contains(pins, seq) && pinnedThere[there] > pinnedHere[seq] {
			filing = append(filing, events.Event{Pinned: &events.Pinned{Seq: seq, On: true, Top: slices.Contains(filed.Tops, there)}})
		}
	}
	return filing, true
}

func lastTitle(journal []events.Event) events.Titled {
	for _, event := range slices.Backward(journal) {
		if titled := event.Titled; titled != nil {
			return events.Titled{Title: titled.Title, ChosenAt: cmp.Or(titled.ChosenAt, event.At)}
		}
	}
	return events.Titled{}
}

// pinTimes has when each message's bookmark was last added or removed.
func pinTimes(journal []events.Event) map[int]int64 {
	times := map[int]int64{}
	for _, event := range journal {
		if event.Pinned != nil {
			times[event.Pinned.Seq] = event.At
		}
	}
	return times
}
