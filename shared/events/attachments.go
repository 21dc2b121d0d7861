package events

// Readable reports whether a model can be given the file's content.
func (f File) Readable() bool { return f.TextID != "" || f.PictureID != "" }

// Sight is what becomes of an image that a model does not look at itself.
type Sight string

// The sights.
const (
	Described Sight = "described"
	Unseen    Sight = "unseen"
)

// Values lists the sights.
func (Sight) Values() []string { return []string{string(Described), string(Unseen)} }

// IsSummary reports whether the message asks only for a summary of the page that the core reads for it.
func (m *Message) IsSummary() bool {
	return len(m.Reads) > 0 && m.Reads[0].Tool == "page_content" && len(m.Attachments)+len(m.Tabs) == 0 && m.Skill == ""
}

// IsWebSearch reports whether the message is the toolbar's Search, for which the core searches the web.
func (m *Message) IsWebSearch() bool { return m.Aside && len(m.Reads) > 0 }

// Look is the user's word on whether a message carries the outline of the page in view. With none, the ranker decides.
type Look string

// The user's choices.
const (
	WithPage    Look = "on"
	WithoutPage Look = "off"
)

// Values lists the choices.
func (Look) Values() []string { return []string{string(WithPage), string(WithoutPage)} }
