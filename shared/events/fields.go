package events

// Field is what a page said of an action's target just before the action. A recording makes parameters of it.
type Field struct {
	// Kind is empty for what takes no value, such as a button.
	Kind     FieldKind `json:"kind,omitempty"`
	Required bool      `json:"required,omitempty"`
	// Group is the caption over a radio button or a checkbox and those beside it.
	Group string `json:"group,omitempty"`
	// Options are the labels of that group, or of a select. A list too long to give whole is left out.
	Options  []string `json:"options,omitempty"`
	Multiple bool     `json:"multiple,omitempty"`
	// Before is the start of its value: "true" or "false" for what is ticked, and nothing of a password.
	Before string `json:"before,omitempty"`
	// Own is the control that takes the value where that is not the target: a label's checkbox, an option's dropdown.
	Own *Landmark `json:"own,omitempty"`
	// Listed marks a target in one of several rows or cards that are alike.
	Listed bool `json:"listed,omitempty"`
	// Twins means that other elements have the target's role and name. Around are the texts of its own row, card or form.
	Twins  bool     `json:"twins,omitempty"`
	Around []string `json:"around,omitempty"`
	// Column is the heading over a target that has a table's cell to itself.
	Column string `json:"column,omitempty"`
	// Ticked are those of the group that were on.
	Ticked []string `json:"ticked,omitempty"`
}

// FieldKind is the sort of value that a field takes.
type FieldKind string

// The kinds. A toggle is a checkbox or a switch, a dropdown is native or a library's, and an option is in an open one.
const (
	TextField     FieldKind = "text"
	NumberField   FieldKind = "number"
	DateField     FieldKind = "date"
	ToggleField   FieldKind = "toggle"
	RadioField    FieldKind = "radio"
	DropdownField FieldKind = "dropdown"
	OptionField   FieldKind = "option"
)

// Values lists the kinds.
func (FieldKind) Values() []string {
	return []string{string(TextField), string(NumberField), string(DateField), string(ToggleField), string(RadioField), string(DropdownField), string(OptionField)}
}
