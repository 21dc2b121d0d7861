package teach

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"outrigger/shared/lazy"
	"outrigger/shared/wire"
	"outrigger/wasm/gate"
	"outrigger/wasm/hiding"
	"outrigger/wasm/mask"
	"outrigger/wasm/signin"
)

var (
	codeWords = lazy.Regexp(`(?i)one.?time|(\b|_)t?otp|2fa|mfa|two.?factor|passcode|(verification|authenticat\w+|sms|recovery|backup).?code|验证码|动态码`)
	cardWords = lazy.Regexp(`(?i)cc-(number|csc)|(\b|_)cv[cv]|(credit|debit).?card.?n|security.?code|安全码|(银行|信用)卡号`)
)

func (s step) isCalled(words *regexp.Regexp) bool {
	return s.Fill.Typed && words.MatchString(s.Fill.Hints+" "+s.Target.Name)
}

func (s step) isCode() bool { return s.Fill != nil && (s.Fill.Boxes || s.isCalled(codeWords())) }

// isCard leaves out an IBAN, which is often what a batch is about.
func (s step) isCard() bool {
	return s.Fill != nil && (s.isCalled(cardWords()) || mask.IsPaymentNumber(s.Fill.Value) && strings.Trim(s.Fill.Value, "0123456789 -") == "")
}

func (s step) isPassword() bool { return s.Fill != nil && s.Fill.Masked && !s.isCode() && !s.isCard() }

func (s step) isSecret() bool { return s.Fill != nil && (s.Fill.Masked || s.isCode() || s.isCard()) }

// userBefore returns the step that typed the user name for a password, on that page or on one of its own, or -1.
func userBefore(steps []step, password int) int {
	const furthest = 3
	for i := password - 1; i >= max(password-furthest, 0); i-- {
		if each := steps[i]; each.Fill != nil && each.Fill.Typed && !each.isSecret() && each.Frame == steps[password].Frame {
			return i
		}
	}
	return -1
}

func savedAs(steps []step, password int, saved signin.List) *signin.SignIn {
	typed, user := steps[password], userBefore(steps, password)
	var found *signin.SignIn
	for i, each := range saved {
		if !each.Fits(typed.Frame) || each.Password != typed.Fill.Value {
			continue
		}
		if user >= 0 && strings.EqualFold(strings.TrimSpace(steps[user].Fill.Value), each.User) {
			return &saved[i]
		}
		// A name in the same form that is not the saved one is another account's.
		if user < 0 || user < password-1 || each.User == "" {
			found = cmp.Or(found, &saved[i])
		}
	}
	return found
}

// offersIn returns the sign-ins that the steps typed and that are not saved. A password that is being set is none.
func offersIn(steps []step, saved signin.List) (offers []wire.SignInDraft) {
	for i, each := range steps {
		if !each.isPassword() || strings.Contains(each.Fill.Hints, "new-password") || savedAs(steps, i, saved) != nil {
			continue
		}
		info := wire.SignInInfo{ID: each.ID, Site: each.Frame, Name: freeName(each.Frame, saved)}
		if user := userBefore(steps, i); user >= 0 {
			info.User = steps[user].Fill.Value
		}
		draft := wire.SignInDraft{Info: info, Password: each.Fill.Value}
		if with, err := saved.With(draft); err == nil {
			saved, offers = with, append(offers, draft)
		}
	}
	return offers
}

func freeName(origin string, saved signin.List) string {
	const longest = 36
	host, _, _ := strings.Cut(gate.ScopeOf(origin), ":")
	base := strings.ReplaceAll(host[:min(len(host), longest)], ".", "-")
	name := base
	for n := 2; saved.Named(name) != nil; n++ {
		name = base + "-" + strconv.Itoa(n)
	}
	return name
}

// withoutSecrets returns steps that hold nothing of a password, a one-time code or a card's number. A part of a saved
// sign-in becomes its stand-in. Any other secret becomes a made-up value, of which the recorder makes a secret parameter.
func withoutSecrets(steps []step, saved signin.List, hider hiding.Hider) []step {
	values := map[int]string{}
	madeUp := map[string]string{}
	var latest *signin.SignIn
	for i, each := range steps {
		if !each.isSecret() || each.Fill.Value == "" {
			continue
		}
		hider = hider.With(each.Fill.Value)
		madeUp[each.Fill.Value] = cmp.Or(madeUp[each.Fill.Value], "withheld-"+each.ID)
		values[i] = madeUp[each.Fill.Value]
		switch {
		case each.isPassword():
			if latest = savedAs(steps, i, saved); latest == nil {
				continue
			}
			values[i] = signin.StandIn{Name: latest.Name, Part: wire.PasswordPart}.String()
			if user := userBefore(steps, i); user >= 0 && strings.EqualFold(strings.TrimSpace(steps[user].Fill.Value), latest.User) {
				values[user] = signin.StandIn{Name: latest.Name, Part: wire.UserPart}.String()
			}
		case each.isCode() && latest != nil && latest.TOTP != nil && latest.Fits(each.Frame):
			values[i] = signin.StandIn{Name: latest.Name, Part: wire.CodePart}.String()
		}
	}
	clean := slices.Clone(steps)
	for i, each := range steps {
		clean[i].Observation, clean[i].after = hidden(hider, each.Observation), nil
		for _, later := range each.after {
			clean[i].after = append(clean[i].after, hidden(hider, later))
		}
		if value, isReplaced := values[i]; isReplaced {
			fill := *each.Fill
			fill.Value, fill.Masked, clean[i].Fill = value, each.isSecret(), &fill
			if each.Field != nil {
				field := *each.Field
				field.Before, clean[i].Field = "", &field
			}
		}
	}
	return clean
}

// hidden leaves a page's path as it is: a password such as "admin" is in many, and the workflow has to open them.
func hidden(hider hiding.Hider, o wire.Observation) wire.Observation {
	inQuery := func(address string) string {
		base := gate.WithoutQuery(address)
		rest, _ := strings.CutPrefix(address, base)
		if rest == address {
			return hider.HideInPath(address)
		}
		return base + hider.Hide(rest)
	}
	clean := hiding.Hidden(hider, o)
	clean.ID, clean.Page = o.ID, inQuery(o.Page)
	if o.Arrival != nil {
		arrival := *o.Arrival
		arrival.Typed, clean.Arrival = inQuery(arrival.Typed), &arrival
	}
	return clean
}
