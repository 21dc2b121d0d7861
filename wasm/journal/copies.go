package journal

import (
	"fmt"
	"slices"

	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/search"
	"outrigger/wasm/store"
)

func eventKey(id string, seq int) string { return fmt.Sprintf("event/%s/%010d", id, seq) }

func tailKey(id string) string { return "tail/" + id }

func usersOf(file string) string { return "file/" + file + "/" }

// filesOf returns the IDs of the stored files that an event refers to.
func filesOf(event events.Event) []string {
	var files []events.File
	switch event.Kind() {
	case events.KindMessage:
		files = event.Message.Attachments
	case events.KindReply:
		for _, call := range event.Reply.Calls {
			files = append(files, events.File{ID: call.ContentID})
		}
	case events.KindResult:
		if files = append(slices.Clip(event.Result.Made), events.File{ID: event.Result.ValueID}); event.Result.Image != nil {
			files = append(files, *event.Result.Image)
		}
		for _, id := range event.Result.Withheld {
			files = append(files, events.File{ID: id})
		}
	case events.KindAsked:
		if event.Asked.Image != nil {
			files = append(files, *event.Asked.Image)
		}
	case events.KindUnknown, events.KindCreated, events.KindStarted, events.KindDelivered, events.KindOffered, events.KindNote,
		events.KindAnswered, events.KindIntent, events.KindCounted, events.KindCompacted,
		events.KindStopAsked, events.KindEnded, events.KindConfigured, events.KindHelped, events.KindReviewed, events.KindSpawned,
		events.KindFinished, events.KindTakenOver, events.KindHandedBack, events.KindTitled, events.KindShelved, events.KindPinned,
		events.KindRewound, events.KindCopied, events.KindReverted, events.KindHanded, events.KindReported, events.KindPass,
		events.KindResearch, events.KindBriefed, events.KindRemembered, events.KindUnremembered, events.KindReceipt, events.KindConfirmed:
	}
	var ids []string
	for _, file := range files {
		ids = append(ids, file.ID, file.TextID, file.PictureID)
	}
	return slices.DeleteFunc(ids, func(id string) bool { return id == "" })
}

// recordsOf returns the records of events that the state holds already: the events themselves, and all that is derived from them.
func recordsOf(state *chat.State, added []events.Event) []store.Record {
	var records []store.Record
	for _, event := range added {
		records = append(records, store.JSON(eventKey(state.ID, event.Seq), event))
		if _, exchange := withExchange(event); exchange != nil && exchange.Day != "" {
			records = append(records, usageRecord(state, exchange.Day))
		}
		for _, file := range filesOf(event) {
			records = append(records, store.JSON(usersOf(file)+state.ID, true))
		}
	}
	return append(records, search.Records(state, added)...)
}

// Copy returns a new chat made of another's events followed by more, and the records that store it.
func Copy(id string, source []events.Event, copied events.Copied, more ...events.Event) (*chat.State, []store.Record) {
	state := chat.Replay(id, nil)
	state.Events = make([]events.Event, 0, len(source)+len(more)+2)
	for _, event := range source {
		// A copy spends nothing, so it adds to no day's usage.
		event, exchange := withExchange(event)
		if exchange != nil {
			exchange.Day = ""
		}
		state.Apply(event)
	}
	closing := []events.Event{{Copied: &copied}}
	if state.Run.Active {
		ended := &events.Ended{Status: events.Stopped}
		if state.Main().Answer() != nil {
			ended.Status = events.Done
		}
		closing = slices.Insert(closing, 0, events.Event{Ended: ended})
	}
	for _, event := range append(closing, more...) {
		event.Seq, event.At = len(state.Events)+1, source[len(source)-1].At
		state.Apply(event)
	}
	return state, append(recordsOf(state, state.Events), store.JSON("chat/"+id, state.Info()))
}
