package consequence

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/gate"
)

// Likeness is equal for the same command on different records: the same control, on the same kind of page, sending the
// same fields to the same kind of address.
func Likeness(seen *wire.Foreseen, page string) string {
	c := read(seen)
	// A row's button is often named after its row.
	row := text(strings.Replace(string(fold(seen.Row)), string(c.name), " ", 1))
	what := withoutNumbers(strings.Join(slices.DeleteFunc(strings.Fields(string(c.name)), row.holds), " "))
	parts := []string{string(seen.Gesture), what, shapeOf(page), shapeOf(seen.Link), withoutNumbers(seen.Choice)}
	if seen.Dialog != "" {
		asks, _, _ := strings.Cut(seen.Dialog, "?")
		parts = append(parts, withoutNumbers(asks))
	}
	if seen.Form != nil {
		parts = append(parts, shapeOf(seen.Form.Action))
		for _, field := range seen.Form.Fields {
			parts = append(parts, withoutNumbers(field.Name))
		}
	}
	return fmt.Sprintf("%.6x", sha256.Sum256([]byte(strings.Join(slices.Compact(parts), "\n"))))
}

func withoutNumbers(original string) string {
	return strings.Join(strings.FieldsFunc(original, func(r rune) bool { return !unicode.IsLetter(r) }), " ")
}

// shapeOf leaves out the parts of an address that number a record.
func shapeOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return address
	}
	return parsed.Host + strings.Join(slices.DeleteFunc(strings.Split(parsed.Path, "/"), func(part string) bool { return strings.ContainsAny(part, "0123456789") }), "/")
}

// Confirms reports whether the input only answers a page's "Are you sure?", and sends no value that a person would check.
func Confirms(seen *wire.Foreseen) bool {
	c := read(seen)
	if seen.Gesture == wire.Accept {
		return true
	}
	isOwnPage := seen.Form != nil && (agrees.match(c.name) || markedDeleting.match(c.address) && aboutDeleting.match(c.heading))
	return seen.Gesture == wire.Press && seen.Row == "" && (seen.Dialog != "" || isOwnPage) &&
		!c.has(func(field wire.FormField) bool { return isShown(field) && field.Value != "" })
}

// Values are what an approval lists: what the user can see first, then the hidden fields that are more than plumbing.
func Values(seen *wire.Foreseen) []events.SentValue {
	fields := seen.Beside
	if seen.Form != nil {
		fields = slices.Concat(seen.Form.Fields, slices.DeleteFunc(slices.Clone(fields), func(field wire.FormField) bool { return field.Hidden }))
	}
	var shown, hidden []events.SentValue
	for _, field := range fields {
		value := events.SentValue{Label: cmp.Or(field.Label, field.Name), Text: cmp.Or(field.Shown, field.Value), Hidden: field.Kind == "hidden"}
		switch {
		case field.Filled:
			shown = append(shown, events.SentValue{Label: value.Label, Text: events.Withheld})
		case field.Value == "":
		case isShown(field):
			if field.Kind == "checkbox" || field.Kind == "radio" {
				value.Text = events.Ticked
			}
			// An editor keeps a copy of its text in the form.
			if !slices.Contains(shown, value) {
				shown = append(shown, value)
			}
		case value.Hidden && !plumbing.match(fold(field.Name)):
			hidden = append(hidden, value)
		}
	}
	return append(shown, hidden...)
}

// Outlook is what an approval says beside the values.
func Outlook(seen *wire.Foreseen) events.Outlook {
	outlook := events.Outlook{Digest: seen.Digest}
	// The call's label quotes the browser's own dialog.
	if seen.Gesture != wire.Accept {
		outlook.About = cmp.Or(seen.Dialog, seen.Row, seen.Heading)
	}
	if form := seen.Form; form != nil {
		outlook.To, outlook.More = strings.TrimPrefix(gate.WithoutQuery(form.Action), "https://"), form.More
	}
	return outlook
}
