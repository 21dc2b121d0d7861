package journal

import (
	"cmp"
	"slices"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/store"
)

const (
	reportDays = 7
	// UsagePrefix starts the keys of all usage figures.
	UsagePrefix = "usage/"
)

// withExchange returns a copy of an event that records a request to a model, and the copy's own exchange, which the
// caller may change. For any other event the exchange is nil.
func withExchange(event events.Event) (events.Event, *events.Exchange) {
	switch event.Kind() {
	case events.KindReply:
		event.Reply = new(*event.Reply)
		return event, &event.Reply.Exchange
	case events.KindHelped:
		event.Helped = new(*event.Helped)
		return event, &event.Helped.Exchange
	case events.KindUnknown, events.KindCreated, events.KindMessage, events.KindStarted, events.KindDelivered, events.KindOffered,
		events.KindNote, events.KindAsked, events.KindAnswered, events.KindIntent, events.KindResult, events.KindCounted,
		events.KindCompacted, events.KindStopAsked, events.KindEnded, events.KindConfigured, events.KindReviewed, events.KindSpawned,
		events.KindFinished, events.KindTakenOver, events.KindHandedBack, events.KindTitled, events.KindShelved, events.KindPinned,
		events.KindRewound, events.KindCopied, events.KindReverted, events.KindHanded, events.KindReported, events.KindPass,
		events.KindResearch, events.KindBriefed, events.KindRemembered, events.KindUnremembered, events.KindReceipt, events.KindConfirmed:
	}
	return event, nil
}

func usageRecord(state *chat.State, day string) store.Record {
	return store.JSON(UsagePrefix+day+"/"+state.ID, wire.ChatUsage{Chat: state.ID, Usage: state.Days[day]})
}

// Usage adds up the last week, without reading any events.
func Usage(s store.Store, now time.Time) (wire.UsageReport, error) {
	report := wire.UsageReport{Chats: []wire.ChatUsage{}}
	byChat := map[string]events.Usage{}
	for ago := reportDays - 1; ago >= 0; ago-- {
		day := wire.DayUsage{Day: now.AddDate(0, 0, -ago).Format(time.DateOnly)}
		chats, err := store.List[wire.ChatUsage](s, UsagePrefix+day.Day+"/")
		if err != nil {
			return report, err
		}
		for _, used := range chats {
			day.Usage, byChat[used.Chat] = day.Usage.Plus(used.Usage), byChat[used.Chat].Plus(used.Usage)
		}
		report.Days = append(report.Days, day)
	}
	for chat, usage := range byChat {
		report.Chats = append(report.Chats, wire.ChatUsage{Chat: chat, Usage: usage})
	}
	slices.SortFunc(report.Chats, func(a, b wire.ChatUsage) int {
		return cmp.Or(b.Usage.Input+b.Usage.Output-a.Usage.Input-a.Usage.Output, cmp.Compare(a.Chat, b.Chat))
	})
	return report, nil
}
