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
)

// Values lists the kinds.
func (Consequence) Values() []string {
	return []string{string(Paying), string(Ordering), string(Sending), string(Publishing), string(Deleting), string(ChangingAccess)}
}

// SentValue is one that an action would send, as an approval shows it.
type SentValue struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}
