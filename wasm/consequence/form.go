package consequence

import (
	"slices"
	"strings"

	"outrigger/shared/events"
	"outrigger/shared/wire"
)

func isShown(field wire.FormField) bool {
	return field.Kind != "hidden" && field.Kind != "submit" && field.Kind != "image"
}

func isChoice(field wire.FormField) bool {
	return field.Kind == "checkbox" || field.Kind == "radio" || field.Kind == "select"
}

func isAbout(field wire.FormField, topic phrases) bool {
	return topic.match(fold(field.Label)) || topic.match(fold(field.Name)) || topic.match(fold(field.Kind))
}

func (c control) count(fits func(wire.FormField) bool) (count int) {
	for _, field := range c.fields {
		if fits(field) {
			count++
		}
	}
	return count
}

func (c control) shownFields() int { return c.count(isShown) }

func (c control) has(fits func(wire.FormField) bool) bool { return slices.ContainsFunc(c.fields, fits) }

// hasField reports whether a field that takes text is about the topic.
func (c control) hasField(topic phrases) bool {
	return c.has(func(field wire.FormField) bool { return isShown(field) && !isChoice(field) && isAbout(field, topic) })
}

// hasWriting reports whether a field of several lines holds text.
func (c control) hasWriting() bool {
	return c.has(func(field wire.FormField) bool { return field.Kind == "textarea" && field.Value != "" })
}

// isLookup reports whether the form only searches or signs in.
func (c control) isLookup() bool {
	if c.Form == nil {
		return false
	}
	searches := c.has(func(field wire.FormField) bool {
		return field.Kind == "search" || field.Name == "q" || isShown(field) && isAbout(field, aboutSearching)
	})
	return c.Form.Method == "GET" && searches && !c.hasWriting() || retreats.match(c.address) && c.has(func(field wire.FormField) bool { return field.Secret })
}

// chosenCommand is what a list of bulk actions, or a hidden field in its place, is set to.
func (c control) chosenCommand() events.Consequence {
	for _, field := range c.fields {
		if name := fold(field.Name); !name.holds("action") && !name.holds("method") && !name.holds("delete") {
			continue
		}
		if kind := command(fold(field.Shown)); kind != "" {
			return kind
		}
		if markedDeleting.match(fold(field.Value)) || field.Kind == "checkbox" && field.Value != "" && markedDeleting.match(fold(field.Name)) {
			return events.Deleting
		}
	}
	return ""
}

// byForm judges by what would be sent, and where.
func (c control) byForm() events.Consequence {
	if c.hasField(cardFields) || c.hasField(amountFields) && c.hasField(payeeFields) {
		return events.Paying
	}
	if carts.match(c.address) {
		return when(markedOrdering.match(c.address), events.Ordering)
	}
	if kind := c.chosenCommand(); kind != "" {
		return kind
	}
	writes := c.hasWriting()
	switch {
	case markedPublishing.match(c.address):
		return events.Publishing
	case markedDeleting.match(c.address):
		return events.Deleting
	case markedOrdering.match(c.address):
		return events.Ordering
	case c.changesAccess():
		return events.ChangingAccess
	case writes && (aboutPublishing.match(c.address) || aboutPublishing.match(c.name) || c.isHeaded(aboutPublishing)):
		return events.Publishing
	case writes && (submits.match(c.name) && !c.onlySaves() || c.shownFields() <= maxMessageFields && c.hasField(aboutSending)):
		return events.Sending
	default:
		return when(writes && c.shownFields() <= maxMessageFields && c.hasField(aboutPublishing), events.Publishing)
	}
}

// In a form with more fields, a message or a comment is a note on a record.
const maxMessageFields = 5

// onlySaves reports whether a bare "Submit" or "Send" is on a form that edits the user's own record.
func (c control) onlySaves() bool {
	return markedEditing.match(c.address) && !aboutSending.match(c.name) && !strings.Contains(string(c.name), "mail")
}

// isHeaded passes over a long heading, which mentions many things.
func (c control) isHeaded(topic phrases) bool {
	return c.heading.length() <= maxLabelWords && topic.match(c.heading)
}

func (c control) changesAccess() bool {
	// A form that signs up has two passwords too, but never three.
	secrets, filled := c.count(func(field wire.FormField) bool { return field.Secret }), c.count(func(field wire.FormField) bool { return field.Filled })
	if secrets > 2 && (filled > 0 || c.shownFields() <= maxMessageFields) || secrets > 1 && c.address.holds("password") {
		return true
	}
	return markedAccess.match(c.address) || aboutAccess.match(c.name) || c.isHeaded(aboutAccess) ||
		c.has(func(field wire.FormField) bool { return isChoice(field) && isAbout(field, aboutAccess) })
}
