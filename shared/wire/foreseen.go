package wire

// Gesture is how an input acts on its control.
type Gesture string

// The gestures.
const (
	// Press is a click, or a key that stands for one. Enter in a form's field presses its default button.
	Press Gesture = "press"
	// Enter is that key in a field that has no button to press. The page's script may send the text.
	Enter Gesture = "enter"
	// Erase is the Delete key outside any text field.
	Erase Gesture = "erase"
	// Set gives a switch or a list a value, which the page may act on at once.
	Set Gesture = "set"
	// Drop ends a drag on the control.
	Drop Gesture = "drop"
	// Accept says yes to the browser's own confirm or prompt.
	Accept Gesture = "accept"
)

// Values lists the gestures.
func (Gesture) Values() []string {
	return []string{string(Press), string(Enter), string(Erase), string(Set), string(Drop), string(Accept)}
}

// Foreseen is what an input is about to set off, as far as the page shows it. Its texts are cut at 300 characters.
type Foreseen struct {
	Gesture Gesture `json:"gesture"`
	// Role and Name are those of the control that the input works, which need not be the call's target.
	Role string `json:"role,omitempty"`
	Name string `json:"name,omitempty"`
	// Choice is the value that Set gives.
	Choice string `json:"choice,omitempty"`
	// Markup is what the page's author calls the control: its id, classes, icon and data attributes.
	Markup string `json:"markup,omitempty"`
	// Link is the address that a click would load.
	Link string `json:"link,omitempty"`
	// Opens is true if the control declares that it only opens a dialog, a menu or a panel.
	Opens bool `json:"opens,omitempty"`
	// Staged is true if the control is set in a form or a dialog that has a button to save it.
	Staged bool `json:"staged,omitempty"`
	// Dialog is the text of the dialog that holds the control, Row that of its row, and Heading the nearest one above it.
	Dialog  string `json:"dialog,omitempty"`
	Row     string `json:"row,omitempty"`
	Heading string `json:"heading,omitempty"`
	// Title is the page's.
	Title string `json:"title,omitempty"`
	// Form is set only if the input submits it, by whichever route: its button, Enter in one of its fields, or a fill that submits.
	Form *Form `json:"form,omitempty"`
	// Beside are the fields around the control that Form does not hold: unticked boxes, and what only a script would send.
	Beside []FormField `json:"beside,omitempty"`
	// Digest changes with the control and with what it would send, however long that is.
	Digest string `json:"digest,omitempty"`
}

// Form is one as it would be submitted now.
type Form struct {
	// Action is an absolute address, and Method is in capitals. The submitting button's own come first.
	Action string `json:"action"`
	Method string `json:"method"`
	// NewTab means that its answer opens in another tab or window.
	NewTab bool `json:"newTab,omitempty"`
	// Fields are the first 200, and More counts the rest.
	Fields []FormField `json:"fields"`
	More   int         `json:"more,omitempty"`
}

// FormField is a value that a form would send.
type FormField struct {
	Name  string `json:"name"`
	Label string `json:"label,omitempty"`
	// Value is empty if Secret is set. Of a file it is the name. It is cut at 2,000 characters.
	Value string `json:"value"`
	// Shown is what the user sees in its place: the label of a list's option.
	Shown string `json:"shown,omitempty"`
	// Kind is an input's type, "select" or "textarea", or the field's autocomplete token if that is a card's ("cc-number").
	Kind   string `json:"kind,omitempty"`
	Hidden bool   `json:"hidden,omitempty"`
	Secret bool   `json:"secret,omitempty"`
	// Filled is set for a secret that is not empty.
	Filled bool `json:"filled,omitempty"`
}
