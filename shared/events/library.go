package events

// Titled renames the chat.
type Titled struct {
	Title string `json:"title"`
	// ChosenAt is when the user gave the title, if that was before an import brought it here.
	ChosenAt int64 `json:"chosenAt,omitempty"`
}

// Shelf is where a chat is kept.
type Shelf string

// A Deleted chat can be restored until it is purged.
const (
	Listed   Shelf = "listed"
	Archived Shelf = "archived"
	Deleted  Shelf = "deleted"
)

// Values lists the shelves.
func (Shelf) Values() []string { return []string{string(Listed), string(Archived), string(Deleted)} }

// Shelved moves the chat.
type Shelved struct {
	Shelf Shelf `json:"shelf"`
}

// Pinned adds or removes the bookmark on a message.
type Pinned struct {
	Seq int  `json:"seq"`
	On  bool `json:"on"`
	// Top keeps the bookmark at the head of the list.
	Top bool `json:"top,omitempty"`
}

// Rewound takes the events from a message on out of the transcript and the model's history.
// The journal keeps them, and what they changed in the world stays changed.
type Rewound struct {
	From int `json:"from"`
	// UntilAnswered means that From is an answer, which comes back if the run that follows ends with no new one.
	UntilAnswered bool `json:"untilAnswered,omitempty"`
}

// Copied ends the events that came from another chat or from a file. The copy has no run
// under way and no claim on any tab.
type Copied struct {
	// Imported means that they came from a file, whose grants count for nothing.
	Imported bool `json:"imported,omitempty"`
}
