// Package deeds says what a form or a request does, whichever input set it off: whether two are the same deed, whether
// a request matters at all, and whether it can be taken back.
package deeds

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/http"
	"outrigger/wasm/mask"
)

const (
	maxShown   = 30
	valueRunes = 500
)

// Request is a held request, taken apart.
type Request struct {
	wire.HeldRequest
	address *url.URL
	fields  []field
}

// Read takes a request apart. hide masks the run's secrets in each of its values.
func Read(held wire.HeldRequest, hide func(string) string) Request {
	address, err := url.Parse(held.URL)
	if err != nil {
		address = &url.URL{Opaque: hide(held.URL)}
	}
	request := Request{held, address, append(inQuery(address.RawQuery), fieldsOf(held.Body, held.ContentType)...)}
	for i, each := range request.fields {
		request.fields[i].value = hide(each.value)
	}
	address.Path, address.RawPath, address.RawQuery, address.Fragment, address.User = hide(address.Path), "", "", "", nil
	return request
}

// Address is the request's, without its query.
func (r Request) Address() string { return r.address.String() }

// Writes reports whether the request's method is one that may change something.
func (r Request) Writes() bool {
	return !slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodOptions}, r.Method)
}

// Deed is equal for two requests that ask for the same thing.
func (r Request) Deed() string {
	fields := r.fields
	// A remote call is numbered.
	if r.value("jsonrpc") != "" {
		fields = slices.DeleteFunc(slices.Clone(fields), func(each field) bool { return each.name == "id" })
	}
	return hash(r.Method, r.Address(), fields)
}

// OfForm is equal for two submissions of a form with the same values. It is "" for a form that only asks for a page.
func OfForm(form *wire.Form, hide func(string) string) string {
	if form == nil || form.Method != http.MethodPost {
		return ""
	}
	request := Read(wire.HeldRequest{Method: form.Method, URL: form.Action}, hide)
	for _, each := range form.Fields {
		request.fields = append(request.fields, field{each.Name, hide(each.Value)})
	}
	return request.Deed()
}

func hash(method, address string, fields []field) string {
	fields = slices.DeleteFunc(slices.Clone(fields), func(each field) bool { return each.isVolatile() || each.isSecret() })
	slices.SortStableFunc(fields, func(a, b field) int { return cmp.Compare(a.name, b.name) })
	sum := sha256.New()
	fmt.Fprintf(sum, "%q %q", method, address)
	for _, each := range fields {
		fmt.Fprintf(sum, " %q=%q", each.name, shortened(each.value))
	}
	return fmt.Sprintf("%.12x", sum.Sum(nil))
}

// shortened leaves only the end of a card's number or an IBAN.
func shortened(value string) string {
	if !mask.IsPaymentNumber(value) {
		return value
	}
	return "•••• " + value[len(value)-4:]
}

func (r Request) value(name string) string {
	if at := slices.IndexFunc(r.fields, func(each field) bool { return each.name == name }); at >= 0 {
		return r.fields[at].value
	}
	return ""
}

// Consequence is what the request itself shows that cannot be taken back.
func (r Request) Consequence() events.Consequence {
	switch {
	case !r.Writes():
		return ""
	case r.Method == http.MethodDelete || strings.EqualFold(r.value("_method"), http.MethodDelete):
		return events.Deleting
	case slices.ContainsFunc(r.fields, field.isPayment):
		return events.Paying
	default:
		return ""
	}
}

// isPayment passes over IDs, one in ten of which has a card's check digit.
func (f field) isPayment() bool {
	name := strings.ToLower(f.name)
	isID := strings.HasSuffix(name, "id") && !f.holdsAny("card")
	return !isID && !f.isVolatile() && mask.IsPaymentNumber(f.value)
}

// Likeness is equal for requests that differ only in their values and in the record that they name.
func (r Request) Likeness() string {
	parts := strings.Split(r.address.Path, "/")
	for i, part := range parts {
		if strings.ContainsAny(part, "0123456789") || i == len(parts)-1 && i > 1 && r.Method == http.MethodDelete {
			parts[i] = "*"
		}
	}
	return r.Method + " " + strings.Join(parts, "/")
}

// Values are what an approval shows of the request.
func (r Request) Values() (shown []events.SentValue) {
	for _, each := range r.fields {
		if each.value == "" || each.isVolatile() || len(shown) == maxShown {
			continue
		}
		text := chat.Clip(shortened(each.value), valueRunes)
		if each.isSecret() {
			text = "••••••••"
		}
		shown = append(shown, events.SentValue{Label: chat.Clip(each.name, 80), Text: text})
	}
	return shown
}
