package wire

import (
	"outrigger/shared/events"
)

// DaysInBin is how long a deleted chat can be restored.
const DaysInBin = 30

// Rename gives a chat a title of the user's.
type Rename struct {
	Chat  string `json:"chat"`
	Title string `json:"title"`
}

// Shelve archives, deletes or restores a chat.
type Shelve struct {
	Chat  string       `json:"chat"`
	Shelf events.Shelf `json:"shelf"`
}

// ItemRef names a message: a User or Reply item.
type ItemRef struct {
	Chat string `json:"chat"`
	Item string `json:"item"`
}

// Fork copies a chat up to and including a message. With no message, it copies the chat as it was before its latest edit or regeneration.
type Fork struct {
	From ItemRef `json:"from"`
	// Chat is the copy's ID, made by the page.
	Chat string `json:"chat"`
}

// Pin adds or removes a bookmark.
type Pin struct {
	Message ItemRef `json:"message"`
	On      bool    `json:"on"`
	// Top keeps it at the head of the list.
	Top bool `json:"top,omitempty"`
}

// Redo replaces a message and all that follows it. For a User item, Send holds the edited
// text. For the latest Reply, Send has no text: the model answers again, redoing no change.
type Redo struct {
	Item string `json:"item"`
	Send Send   `json:"send"`
}

// Window asks for the latest part of a chat's transcript, which arrives as a ChatUpdate.
type Window struct {
	Chat string `json:"chat"`
	// From is the ID of an item that must be in it. With none, WatchChat gives the last
	// page, and ShowWindow one page more than the connection has.
	From string `json:"from,omitempty"`
}

// Search looks for messages. Its hits arrive as Found pushes before the response does.
type Search struct {
	// ID is chosen by the page. A later search ends an earlier one.
	ID int `json:"id"`
	// Query is words joined by & and |, where & binds tighter. It may be empty for bookmarks.
	Query string `json:"query"`
	// Chat is searched first, or alone if OnlyChat is set.
	Chat      string `json:"chat,omitempty"`
	OnlyChat  bool   `json:"onlyChat,omitempty"`
	Bookmarks bool   `json:"bookmarks,omitempty"`
}

// Found is a batch of hits, grouped by chat, the latest first.
type Found struct {
	Search int   `json:"search"`
	Hits   []Hit `json:"hits"`
}

// Hit is a message that matches, and its first match in context. With no Item, it is the chat's title.
type Hit struct {
	Message  ItemRef `json:"message"`
	FromUser bool    `json:"fromUser,omitempty"`
	Before   string  `json:"before"`
	Match    string  `json:"match"`
	After    string  `json:"after"`
}

// Searched ends a search. Total may exceed the hits that were sent.
type Searched struct {
	Total int `json:"total"`
}

// ChatIDs lists chats.
type ChatIDs struct {
	Chats []string `json:"chats"`
}
