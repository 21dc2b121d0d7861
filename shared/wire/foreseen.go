package wire

// Foreseen is what an input is about to set off, as far as the page shows it.
type Foreseen struct {
	// Form is set only if the input submits it, by whichever route: its button, Enter in one of its fields, or a fill that submits.
	Form *Form `json:"form,omitempty"`
}

// Form is one as it would be submitted now.
type Form struct {
	// Action is an absolute address, and Method is in capitals. The submitting button's own come first.
	Action string      `json:"action"`
	Method string      `json:"method"`
	Fields []FormField `json:"fields"`
}

// FormField is a value that a form would send.
type FormField struct {
	Name  string `json:"name"`
	Label string `json:"label,omitempty"`
	// Value is empty if Secret is set. Of a file it is the name.
	Value  string `json:"value"`
	Hidden bool   `json:"hidden,omitempty"`
	Secret bool   `json:"secret,omitempty"`
}
