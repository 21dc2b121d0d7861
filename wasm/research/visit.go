package research

import (
	"cmp"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/lazy"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/http"
)

const (
	// MaxSourceBytes are saved of a page.
	MaxSourceBytes = 400 << 10
	// A page with more text than wallBytes is no wall, whatever forms it has. One with less than shellBytes has not drawn itself.
	wallBytes  = 1200
	shellBytes = 200
	titleRunes = 200
)

var (
	captchaWords = lazy.Regexp(`(?i)captcha|(?:you are|you're|are you) (?:a )?human|not a robot|made by a human|unusual traffic|checking your browser|just a moment\.\.\.|安全验证|人机验证|输入验证码`)
	loginWords   = lazy.Regexp(`(?i)(?:sign|log) ?in (?:to (?:continue|read|view|see)|required)|please (?:sign|log) ?in|请先?登录|登录后(?:查看|阅读|继续)`)
	scriptWords  = lazy.Regexp(`(?i)(?:enable|requires?|needs?|turn on) javascript|(?:启用|开启) ?javascript`)
)

// obstacle returns what stands between a visit and its page's text, if anything.
func obstacle(visit *wire.Visit) events.SkipReason {
	short := len(visit.Text) < wallBytes
	says := func(words *regexp.Regexp) bool { return short && words.MatchString(visit.Title+"\n"+visit.Text) }
	switch status := visit.Status; {
	case status == 0 || status == http.StatusNotFound || status == http.StatusGone:
		return events.DeadLink
	case short && visit.Password:
		return events.LoginWall
	case status == http.StatusTooManyRequests || short && visit.Captcha || says(captchaWords()):
		return events.Captcha
	case status == http.StatusUnauthorized || status == http.StatusForbidden || says(loginWords()):
		return events.LoginWall
	case status >= http.StatusBadRequest:
		return events.DeadLink
	case visit.Scripted && (len(visit.Text) < shellBytes || says(scriptWords())):
		return events.NeedsScript
	case strings.TrimSpace(visit.Text) == "":
		return events.Unreadable
	default:
		return ""
	}
}

// Outcome is what becomes of a visit: another try, which passes the gate again, or else a result.
type Outcome struct {
	Again  catalog.Args
	Source *events.Source
	// Found are a search's Links, with their titles and snippets.
	Found []wire.Link
	events.Gathered
}

// Searched reads a search's answer.
func Searched(options settings.ResearchOptions, args catalog.Args, visit *wire.Visit) Outcome {
	address, isJSON := args.String("url"), args["json"] == true
	// Most servers have JSON switched off, and say so with a 403.
	if isJSON && visit.Status != 0 && !gjson.Get(visit.Text, "results").IsArray() {
		return Outcome{Again: catalog.Args{"url": strings.Replace(address, jsonFormat, "", 1), "query": args["query"]}}
	}
	outcome := Outcome{Gathered: events.Gathered{IP: visit.IP}}
	if visit.Status < http.StatusBadRequest {
		outcome.Found = results(options, address, visit, isJSON)
	}
	// A page that only says that nothing was found is short too.
	if why := obstacle(visit); why != events.NeedsScript && why != events.Unreadable && len(outcome.Found) < 2 {
		if outcome.Skip = why; why != "" {
			outcome.Found = nil
		}
	}
	for _, link := range outcome.Found {
		outcome.Links = append(outcome.Links, link.URL)
	}
	return outcome
}

// IsOpen reports whether a call needs no access to its site: it is the chosen search, or reads a public address without cookies.
func IsOpen(options settings.ResearchOptions, tool string, args catalog.Args) bool {
	if tool == catalog.SearchWeb {
		return IsEngine(options, args.String("url"))
	}
	return tool == catalog.ReadSource && args.String("needs") == "" && gate.IsPublic(args.String("url"))
}

// Read decides what a page is good for. first is the address that the read began with, before any redirect.
func Read(state *chat.State, options settings.ResearchOptions, first string, args catalog.Args, visit *wire.Visit) Outcome {
	address, needs := args.String("url"), args.String("needs")
	inTab, open := needs == string(events.NeedsScript) || needs == string(events.LoginWall), IsOpen(options, catalog.ReadSource, args)
	if open && (visit.Private || answersPrivately(state.Research, options, address, visit.IP)) {
		return Outcome{Again: catalog.Args{"url": address, "needs": events.PrivateNetwork}}
	}
	switch why := obstacle(visit); {
	case why == events.LoginWall && !inTab:
		// The redirects led to the login page, and with the user's cookies they will not.
		return Outcome{Again: catalog.Args{"url": first, "needs": why}}
	case why == events.NeedsScript && !inTab:
		return Outcome{Again: catalog.Args{"url": address, "needs": why}}
	case why == events.NeedsScript && visit.Text != "":
	case why != "":
		return Outcome{Gathered: events.Gathered{Skip: why}}
	}
	source := NewSource(cmp.Or(strings.TrimSpace(visit.Title), address), address, visit.Text)
	if at := slices.IndexFunc(state.Sources, func(saved events.Source) bool {
		// The latest state does not have the sources of the reads that ran beside this one.
		isOurs := slices.Contains(state.Research.Sources, saved.Number) || saved.Number > len(state.SourcesBefore(state.Research.ID))
		return isOurs && (saved.Text == source.Text || saved.URL != "" && Canonical(saved.URL) == Canonical(address))
	}); at >= 0 {
		return Outcome{Gathered: events.Gathered{Skip: events.Duplicate, Sources: []int{at + 1}}}
	}
	outcome := Outcome{Source: &source}
	if !open {
		outcome.Private = gate.ScopeOf(address)
	}
	return outcome
}

// fakeAddresses are what a VPN on this computer gives out for every name.
var fakeAddresses = netip.MustParsePrefix("198.18.0.0/15")

// CanTellPrivate reports whether the address that Chrome connects to says where a source is. Behind a proxy or a VPN every
// site seems private, which shows in a public search engine's answer. With an engine of the user's own nothing shows it, so
// only plain HTTP is held to this: over HTTPS, no request reaches a host that lacks a certificate for the name.
func CanTellPrivate(state *events.Research, options settings.ResearchOptions, address string) bool {
	engine, _ := SearchURL(options, "q") // with none, it is not public
	if !gate.IsPublic(engine) {
		return !strings.HasPrefix(address, "https:")
	}
	ip, err := netip.ParseAddr(state.SearchIP)
	return err != nil || gate.IsPublicIP(state.SearchIP) && !fakeAddresses.Contains(ip)
}

// answersPrivately reports whether a public name led into a private network. A proxy makes every name seem to, and is
// known by having answered for the search engine too.
func answersPrivately(state *events.Research, options settings.ResearchOptions, address, ip string) bool {
	engine, _ := SearchURL(options, "q") // with none, it is not public
	isProxy := ip == state.SearchIP && (gate.IsPublic(engine) || strings.HasPrefix(address, "https:"))
	return ip != "" && !gate.IsPublicIP(ip) && !isProxy
}

// NewSource is a text within the bounds of a source.
func NewSource(title, address, text string) events.Source {
	source := events.Source{Title: chat.Clip(title, titleRunes), URL: address, Text: text}
	if len(text) > MaxSourceBytes {
		source.Text, source.Cut = strings.ToValidUTF8(text[:MaxSourceBytes], ""), true
	}
	return source
}
