package events

// Consequence is a kind of action that cannot simply be taken back.
type Consequence string

// The kinds. An action that can be taken back has none.
const (
	Paying         Consequence = "pay"
	Ordering       Consequence = "order"
	Sending        Consequence = "send"
	Publishing     Consequence = "publish"
	Deleting       Consequence = "delete"
	ChangingAccess Consequence = "access"
	// Affirming answers a site's own "Are you sure?" about something that is not known.
	Affirming Consequence = "confirm"
	// Irreversible is one that only the model called so.
	Irreversible Consequence = "irreversible"
)

// Values lists the kinds.
func (Consequence) Values() []string {
	return []string{string(Paying), string(Ordering), string(Sending), string(Publishing), string(Deleting), string(ChangingAccess), string(Affirming), string(Irreversible)}
}

// IsNamed reports whether the user is told what kind of action it is. Only then does an approval reach beyond the
// input itself, or a model could gain by calling a harmless click irreversible.
func (c Consequence) IsNamed() bool { return c != "" && c != Affirming && c != Irreversible }

// SentValue is one that an action would send, as an approval shows it.
type SentValue struct {
	Label string `json:"label"`
	Text  string `json:"text"`
	// Hidden means that the page does not show it.
	Hidden bool `json:"hidden,omitempty"`
	// From is worked out when the user is asked. Source is the file's name, or the scope, that it names.
	From   Origin `json:"from,omitempty"`
	Source string `json:"source,omitempty"`
}

// What stands for a secret's text, and for a ticked box. Neither has an origin.
const (
	Withheld = "••••••••"
	Ticked   = "✓"
)

// Origin is where a value came from.
type Origin string

// The origins. A value from nowhere is one that a model wrote, and that nothing before had shown it.
const (
	FromUser      Origin = "user"
	FromPage      Origin = "page"
	FromFile      Origin = "file"
	FromElsewhere Origin = "elsewhere"
	FromScript    Origin = "script"
	FromNowhere   Origin = "nowhere"
)

// Values lists the origins.
func (Origin) Values() []string {
	return []string{string(FromUser), string(FromPage), string(FromFile), string(FromElsewhere), string(FromScript), string(FromNowhere)}
}

// Outlook is what an approval says of an input, beside its values.
type Outlook struct {
	// To is the address that a form goes to, without its query.
	To string `json:"to,omitempty"`
	// About is the page's own text for what is acted on: the dialog, the row or the heading.
	About string `json:"about,omitempty"`
	// More counts the values that are not listed.
	More int `json:"more,omitempty"`
	// Digest is that of wire.Foreseen. The approval holds only while it stays the same.
	Digest string `json:"digest,omitempty"`
}
