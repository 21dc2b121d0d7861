package events

// Kind says which of an Event's pointers is set. The linter refuses a switch over it that does not name every kind,
// even one with a default, so a new kind cannot be added without deciding what each view makes of it.
type Kind int

// There is a kind for each of Event's pointers, in their order. The numbers are never stored.
const (
	// KindUnknown is an event that a newer build wrote.
	KindUnknown Kind = iota
	KindCreated
	KindMessage
	KindStarted
	KindDelivered
	KindOffered
	KindNote
	KindReply
	KindAsked
	KindAnswered
	KindIntent
	KindResult
	KindCounted
	KindCompacted
	KindStopAsked
	KindEnded
	KindConfigured
	KindHelped
	KindReviewed
	KindSpawned
	KindFinished
	KindTakenOver
	KindHandedBack
	KindTitled
	KindShelved
	KindPinned
	KindRewound
	KindCopied
	KindReverted
	KindHanded
	KindReported
	KindPass
	KindResearch
	KindBriefed
	KindRemembered
	KindUnremembered
	KindReceipt
	KindConfirmed
)

// Kind returns the event's kind.
func (e *Event) Kind() Kind {
	switch {
	case e.Created != nil:
		return KindCreated
	case e.Message != nil:
		return KindMessage
	case e.Started != nil:
		return KindStarted
	case e.Delivered != nil:
		return KindDelivered
	case e.Offered != nil:
		return KindOffered
	case e.Note != nil:
		return KindNote
	case e.Reply != nil:
		return KindReply
	case e.Asked != nil:
		return KindAsked
	case e.Answered != nil:
		return KindAnswered
	case e.Intent != nil:
		return KindIntent
	case e.Result != nil:
		return KindResult
	case e.Counted != nil:
		return KindCounted
	case e.Compacted != nil:
		return KindCompacted
	case e.StopAsked != nil:
		return KindStopAsked
	case e.Ended != nil:
		return KindEnded
	case e.Configured != nil:
		return KindConfigured
	case e.Helped != nil:
		return KindHelped
	case e.Reviewed != nil:
		return KindReviewed
	case e.Spawned != nil:
		return KindSpawned
	case e.Finished != nil:
		return KindFinished
	case e.TakenOver != nil:
		return KindTakenOver
	case e.HandedBack != nil:
		return KindHandedBack
	case e.Titled != nil:
		return KindTitled
	case e.Shelved != nil:
		return KindShelved
	case e.Pinned != nil:
		return KindPinned
	case e.Rewound != nil:
		return KindRewound
	case e.Copied != nil:
		return KindCopied
	case e.Reverted != nil:
		return KindReverted
	case e.Handed != nil:
		return KindHanded
	case e.Reported != nil:
		return KindReported
	case e.Pass != nil:
		return KindPass
	case e.Research != nil:
		return KindResearch
	case e.Briefed != nil:
		return KindBriefed
	case e.Remembered != nil:
		return KindRemembered
	case e.Unremembered != nil:
		return KindUnremembered
	case e.Receipt != nil:
		return KindReceipt
	case e.Confirmed != nil:
		return KindConfirmed
	default:
		return KindUnknown
	}
}
