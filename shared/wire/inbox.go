package wire

import "outrigger/shared/i18n"

// InboxMethods serve the inbox. What waits there is answered with Answer, as in its chat.
type InboxMethods struct {
	ListInbox Method[None, Inbox]    `json:"listInbox"`
	MarkRead  Method[EntryIDs, None] `json:"markRead"`
	// ClearEntries removes them. Their chats stay.
	ClearEntries Method[EntryIDs, None] `json:"clearEntries"`
	// RestoreEntries undoes that.
	RestoreEntries Method[[]InboxEntry, None] `json:"restoreEntries"`
}

// Inbox is what happened while nobody was there.
type Inbox struct {
	// Parked has the oldest first, and Entries the newest.
	Parked  []ParkedRun  `json:"parked"`
	Entries []InboxEntry `json:"entries"`
}

// InboxCount is the number of entries that have not been read.
type InboxCount struct {
	Unread int `json:"unread"`
}

// ParkedRun is an unattended run that waits for the user.
type ParkedRun struct {
	Chat string `json:"chat"`
	Name string `json:"name"`
	// Items are its open approvals and questions.
	Items []Item `json:"items"`
}

// EntryKind is what sort of news an entry is.
type EntryKind string

// The kinds of entry.
const (
	EntryDone        EntryKind = "done"
	EntryUnconfirmed EntryKind = "unconfirmed"
	EntryFailed      EntryKind = "failed"
	// EntryMissed is a time at which a schedule did not run.
	EntryMissed EntryKind = "missed"
	// EntryAlert is from a watch.
	EntryAlert EntryKind = "alert"
)

// Values lists the kinds.
func (EntryKind) Values() []string {
	return []string{string(EntryDone), string(EntryUnconfirmed), string(EntryFailed), string(EntryMissed), string(EntryAlert)}
}

// InboxEntry is a stored format: fields are only ever added.
type InboxEntry struct {
	// ID follows from what the entry is about, so that posting it again after a restart adds nothing.
	ID string `json:"id"`
	// At is in Unix milliseconds.
	At      int64        `json:"at"`
	Kind    EntryKind    `json:"kind"`
	Title   i18n.Text    `json:"title"`
	Message i18n.Text    `json:"message"`
	Values  []EntryValue `json:"values,omitempty"`
	// Chat, Schedule and Watch are the IDs of what it leads to, where it does.
	Chat     string `json:"chat,omitempty"`
	Schedule string `json:"schedule,omitempty"`
	Watch    string `json:"watch,omitempty"`
	Read     bool   `json:"read,omitempty"`
}

// EntryValue is a line of an entry, such as a parameter, an output, or a page's text before a change.
type EntryValue struct {
	Name  i18n.Text `json:"name"`
	Value string    `json:"value"`
}

// EntryIDs names entries. One that is gone is passed over.
type EntryIDs struct {
	IDs []string `json:"ids"`
}
