// Package consequence judges, before an input is sent, whether it would do something that cannot simply be taken back.
// It goes by what the page shows: the control's name first, then its dialog, its form and its markup.
package consequence

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"outrigger/shared/events"
	"outrigger/shared/wire"
)

// A longer name is a sentence or a title, and no command. What does not declare itself a button gets fewer words.
const (
	maxCommandWords = 12
	maxLabelWords   = 4
)

// control is a wire.Foreseen with its texts folded.
type control struct {
	*wire.Foreseen
	name, markup, dialog, heading, title text
	// address is the path and query that the input would load.
	address text
	fields  []wire.FormField
}

func read(seen *wire.Foreseen) control {
	c := control{Foreseen: seen, name: fold(seen.Name), markup: fold(seen.Markup), dialog: fold(seen.Dialog), heading: fold(seen.Heading), title: fold(seen.Title), fields: seen.Beside}
	address := seen.Link
	if seen.Form != nil {
		address, c.fields = seen.Form.Action, slices.Concat(seen.Form.Fields, seen.Beside)
	}
	c.address = fold("")
	if parsed, err := url.Parse(address); err == nil {
		c.address = fold(parsed.Path + " " + parsed.RawQuery)
	}
	return c
}

// Of returns what the input would do, or "" if that can be taken back.
func Of(seen *wire.Foreseen) events.Consequence {
	c := read(seen)
	switch seen.Gesture {
	case wire.Accept:
		return c.byDialog()
	case wire.Erase:
		return events.Deleting
	case wire.Drop:
		return when(c.name.length() <= maxLabelWords && bins.match(c.name), events.Deleting)
	case wire.Set:
		return c.bySetting()
	case wire.Enter:
		return c.byEnter()
	default:
		return c.byPress()
	}
}

func when(holds bool, kind events.Consequence) events.Consequence {
	if holds {
		return kind
	}
	return ""
}

// command returns what a name tells the page to do.
func command(name text) events.Consequence {
	if ends.match(name) || cancelsDeal(name) {
		return events.Deleting
	}
	if retreats.match(name) || approaches.match(name) {
		return ""
	}
	for _, each := range []struct {
		kind  events.Consequence
		words phrases
	}{
		{events.Deleting, deletes}, {events.Paying, pays}, {events.Ordering, orders},
		{events.ChangingAccess, grants}, {events.Publishing, publishes}, {events.Sending, sends},
	} {
		if each.words.match(name) {
			return each.kind
		}
	}
	return closedDeal(name)
}

func (c control) byPress() events.Consequence {
	isButton := c.Role == "button" || c.Role == "menuitem" || c.Form != nil
	switch {
	// What it opens is judged in its turn. In a dialog, the same markup closes it.
	case (c.Opens || markedOpening.match(c.markup)) && c.Form == nil && c.Dialog == "":
		return ""
	case slices.Contains([]string{"tab", "treeitem", "textbox", "searchbox", "password", "combobox", "file"}, c.Role):
		return ""
	case c.name.length() > maxCommandWords && c.Form == nil, !isButton && c.name.length() > maxLabelWords && !acting.match(c.markup):
		return ""
	}
	kind := command(c.name)
	switch {
	case kind == "" && retreats.match(c.name):
		return ""
	case c.Link != "" && !acting.match(c.markup) && !acting.match(c.address):
		// Loading a page does nothing, except that some sites delete by a plain link.
		return when(kind == events.Deleting && aboutDeleting.match(c.address) && !c.isPassing(), kind)
	case kind == events.Deleting && c.isPassing(), kind == events.Sending && codes.match(c.name):
		return ""
	case kind == events.Ordering && c.name.length() == 1 && markedCarting.match(c.markup):
		// Some shops call adding to the cart "Buy".
		return ""
	case kind == events.Sending && c.Form != nil:
		// In many languages this is the word on any form's button.
		onlyChooses := c.name.length() == 1 && c.has(isChoice) && c.count(isChoice) == c.shownFields()
		return when(!c.isLookup(), cmp.Or(c.byForm(), c.byDeal(), when(!onlyChooses && !c.onlySaves(), kind)))
	case kind != "":
		return kind
	case drafts.match(c.name), passing.match(c.name) && !agrees.match(c.name):
		return ""
	}
	return cmp.Or(c.bySurroundings(), c.byDeal(), c.byMarkup())
}

// isPassing reports whether what would be removed is only a line of a cart, a filter or the like.
func (c control) isPassing() bool {
	return passing.match(c.name) || c.Form == nil && markedPassing.match(c.markup) || carts.match(c.heading) || carts.match(c.title) || carts.match(c.address)
}

// bySurroundings judges a name that is no command.
func (c control) bySurroundings() events.Consequence {
	// "Add a link" edits a field, where "Add" and "Add member" end a form.
	addsRecord := adds.match(c.name) && (c.name.length() == 1 || aboutAccess.match(c.name) || c.Dialog != "")
	isBrief := c.name.length() < maxLabelWords && !markedPassing.match(c.markup)
	commits := c.Form != nil || agrees.match(c.name) || c.Dialog != "" && markedAgreeing.match(c.markup) || isBrief && (saves.match(c.name) || submits.match(c.name) || addsRecord)
	if answers.match(c.name) && c.hasWriting() && (c.Form != nil || isBrief && c.shownFields() <= maxMessageFields) {
		return cmp.Or(when(c.hasField(aboutSending), events.Sending), events.Publishing)
	}
	if !commits || c.isLookup() {
		return ""
	}
	var kind events.Consequence
	// A dialog for editing holds many words, and only one that asks is about a single deed.
	if c.Dialog != "" && !saves.match(c.name) && !addsRecord {
		kind = c.byDialog()
	}
	if kind == "" && agrees.match(c.name) && c.Form != nil {
		kind = command(c.heading)
	}
	// With no field in sight, it more often opens a form than ends one.
	if kind == "" && (c.Form != nil || c.Dialog != "" || len(c.fields) > 0) {
		kind = c.byForm()
	}
	// A site gives a form of its own to "Are you sure?" only for what matters.
	asksItself := yeses.match(c.name) && c.Form != nil && c.Form.Method == "POST" && c.Row == "" && !c.isPassing()
	return cmp.Or(kind, when(asksItself, events.Affirming))
}

func (c control) byDialog() events.Consequence {
	if kind := command(c.heading); kind != "" && strings.Contains(c.Dialog, c.Heading) {
		return kind
	}
	switch said := c.dialog; {
	case c.shownFields() > 2, cookies.match(said) && c.Gesture != wire.Accept:
		return ""
	case ends.match(said), aboutDeleting.match(said) && !carts.match(said):
		return events.Deleting
	case aboutPaying.match(said), pays.match(said):
		return events.Paying
	case orders.match(said):
		return events.Ordering
	case grants.match(said), aboutAccess.match(said):
		return events.ChangingAccess
	case publishes.match(said):
		return events.Publishing
	default:
		return when(sends.match(said), events.Sending)
	}
}

// byMarkup judges an icon, or a name in a language that the lists lack.
func (c control) byMarkup() events.Consequence {
	switch {
	case markedOrdering.match(c.markup):
		return events.Ordering
	case markedPaying.match(c.markup):
		return events.Paying
	case markedDeleting.match(c.markup) && !c.isPassing():
		return events.Deleting
	default:
		return when(markedSending.match(c.markup) && c.hasWriting(), events.Sending)
	}
}

// bySetting judges a switch or a list. One that waits for its form's button does nothing yet.
func (c control) bySetting() events.Consequence {
	if c.Staged && c.Form == nil || aboutSearching.match(c.name) || aboutSearching.match(c.markup) {
		return ""
	}
	choice := fold(c.Choice)
	if kind := command(choice); kind != "" && choice.length() <= maxLabelWords && !passing.match(choice) {
		return kind
	}
	return when(!c.isLookup() && (aboutAccess.match(c.name) || aboutAccess.match(c.heading)), events.ChangingAccess)
}

// byEnter judges a field with no button to press, as in a chat.
func (c control) byEnter() events.Consequence {
	if c.Role == "searchbox" || aboutSearching.match(c.name) || c.isLookup() {
		return ""
	}
	switch about := c.name + c.markup; {
	case aboutSending.match(about), sends.match(c.name):
		return events.Sending
	case aboutPublishing.match(about):
		return events.Publishing
	case c.Form != nil:
		return c.byForm()
	default:
		return when(cardFields.match(c.name), events.Paying)
	}
}
