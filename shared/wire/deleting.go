package wire

// DeletingMethods remove things for good.
type DeletingMethods struct {
	// PurgeChats removes deleted chats. Once it has begun, the next worker finishes it if this one cannot.
	PurgeChats  Method[ChatIDs, None]  `json:"purgeChats"`
	ClearStored Method[Clearing, None] `json:"clearStored"`
}

// StoredKind is something that the core keeps, and clears all at once.
type StoredKind string

// The kinds.
const (
	StoredChats  StoredKind = "chats"
	StoredBin    StoredKind = "bin"
	StoredBodies StoredKind = "bodies"
	StoredTrail  StoredKind = "trail"
	StoredUsage  StoredKind = "usage"
	StoredKeys   StoredKind = "once"
	StoredInbox  StoredKind = "inbox"
	StoredMemory StoredKind = "memory"
	StoredGrants StoredKind = "grants"
	StoredTrash  StoredKind = "trash"
)

// Values lists the kinds.
func (StoredKind) Values() []string {
	return []string{
		string(StoredChats), string(StoredBin), string(StoredBodies), string(StoredTrail), string(StoredUsage),
		string(StoredKeys), string(StoredInbox), string(StoredMemory), string(StoredGrants), string(StoredTrash),
	}
}

// Clearing names what to clear.
type Clearing struct {
	Kind StoredKind `json:"kind"`
}

// Typed is what the pages remember of the user's typing, apart from any chat.
type Typed struct {
	Searches []string `json:"searches,omitempty"`
	// Inputs are the texts that Up recalls and that name no chat, as release 0.1.0 wrote them.
	Inputs []string `json:"inputs,omitempty"`
}

// Traces are what chats have left outside the core's records. The worker removes them.
type Traces struct {
	Chats []string `json:"chats"`
	Typed Typed    `json:"typed"`
	// Files and Prototypes are the IDs of those that no other chat has.
	Files      []string `json:"files,omitempty"`
	Prototypes []string `json:"prototypes,omitempty"`
	// Titles are all that the chats have had, any of which may name a group of tabs.
	Titles []string `json:"titles,omitempty"`
}
