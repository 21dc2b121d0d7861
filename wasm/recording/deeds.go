package recording

import (
	"cmp"
	"slices"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/wasm/chat"
)

// findings are the reads whose output may be what a run was for.
var findings = []string{catalog.PageContent, catalog.ExtractData, catalog.SearchInPage, catalog.ScrollCollect, catalog.IframeContent, catalog.FetchURL, catalog.AgentFile, catalog.AgentSearch}

// deed is a call on its way to becoming a step.
type deed struct {
	*chat.Call
	args catalog.Args
	rule catalog.Rule
	// tab is where it was done, or 0 if that is not known.
	tab int
	// set is what it put into fields, and gives is the value that a later deed took from it.
	set   []setting
	gives string
}

// target returns one of the deed's, if it can be found again.
func (d deed) target(index int) (target events.Landmark, field events.Field, ok bool) {
	if d.Intent == nil || index >= len(d.Intent.Landmarks) || isNameless(d.Intent.Landmarks[index]) && !d.hasOwn(index) {
		return target, field, false
	}
	if index < len(d.Intent.Fields) {
		field = d.Intent.Fields[index]
	}
	return d.Intent.Landmarks[index], field, true
}

func (d deed) hasOwn(index int) bool {
	return index < len(d.Intent.Fields) && d.Intent.Fields[index].Own != nil
}

// isNameless is true of the page itself and of a hidden file field, which the tools find unaided.
func isNameless(target events.Landmark) bool {
	return target.Name == "" && (target.Role == "page" || target.Role == "file" || target.Role == "text")
}

func (d deed) isClick() bool {
	return d.Tool == catalog.InteractElement && cmp.Or(d.args.String("action"), "click") == "click"
}

func (d deed) moved() bool {
	return d.Intent != nil && d.Result.URL != "" && d.Result.URL != d.Intent.Page
}

// wasRefused reports whether a submission had to be made again, after some fields were put right.
func (d deed) wasRefused(later []deed) bool {
	again := slices.IndexFunc(later, func(each deed) bool { return each.Intent != nil && each.settingsOf() == nil })
	target, _, ok := d.target(0)
	if again < 0 || !ok || d.settingsOf() != nil || !later[again].submits() {
		return false
	}
	then, _, _ := later[again].target(0)
	status := later[again].request().Status
	return then.Role == target.Role && then.Name == target.Name && (!d.submits() && (d.Receipts != nil || then == target && !d.moved() && again > 0) || d.submits() && d.request().Status == 200 && status/100 == 3)
}

func (d deed) goesTo() bool { return d.Tool == catalog.ManageTab && d.args.String("url") != "" }

// needless reports whether the run would have come to the same without a deed, given those that follow it.
func (d deed) needless(later []deed) bool {
	next := slices.IndexFunc(later, func(each deed) bool { return each.Intent != nil || each.gives != "" || each.Tool == catalog.RunScript })
	switch {
	case d.gives != "" || d.Tool == catalog.RunScript:
		return false
	case d.Intent == nil && d.args.Int("ref") != 0:
		return true
	case d.Tool == catalog.WaitElement:
		return d.args.String("text") == "" || d.args.String("selector") != ""
	case d.Tool == catalog.ScrollTo:
		// Going down may be what loads the next target.
		return next < 0 || d.args.String("target") != "bottom" && d.args.String("target") != "down" || d.args.String("selector") != ""
	case d.Intent == nil:
		return next >= 0 || !slices.Contains(findings, d.Tool) || slices.ContainsFunc(later, func(each deed) bool { return each.Args == d.Args && each.Tool == d.Tool })
	case next < 0 || later[next].Intent == nil:
		return false
	}
	then := later[next]
	switch {
	case d.Outcome() == events.Unknown:
		return then.Tool == d.Tool && then.Intent.Fingerprint == d.Intent.Fingerprint
	case d.wasRefused(later):
		return true
	default:
		return d.goesTo() && d.Intent.Tab != 0 && then.goesTo() && then.Intent.Tab == d.Intent.Tab
	}
}

// isDetour reports whether a deed only followed a link, from which the next one went back.
func (d deed) isDetour(then deed) bool {
	followsLink := d.goesTo() && d.Intent.Tab != 0 || len(d.Intent.Landmarks) == 1 && d.Intent.Landmarks[0].Role == "link" && d.Result.URL != d.Intent.Page
	return followsLink && then.Tool == catalog.ManageTab && then.Intent.Tab == d.Intent.Tab && then.Result.URL == d.Intent.Page &&
		(then.args.String("action") == "back" || then.args.String("direction") == "back")
}

// deedsOf leaves out the agent's own calls, and those that a script made. tab is the one that the run began in.
func deedsOf(calls []*chat.Call, tools catalog.Catalog, tab int) (all []deed) {
	for _, call := range calls {
		tool := tools.Find(call.Tool)
		if tool == nil || call.ByScript || tool.Category == "agent" && call.Tool != catalog.RunScript {
			continue
		}
		if args, err := tool.Check(call.Args); err == nil {
			d := deed{Call: call, args: args, rule: tool.RuleFor(args), tab: cmp.Or(args.Int("tabId"), tab)}
			if call.Intent != nil {
				d.tab = call.Intent.Tab
			}
			all, tab = append(all, d), cmp.Or(call.Result.WorkingTab, tab, d.tab)
		}
	}
	return all
}

// onlyLooks reports whether a deed went to another page or waited there, as one does to see that a job is done.
func (d deed) onlyLooks() bool {
	target, _, _ := d.target(0)
	return d.Tool == catalog.WaitElement || d.Receipts == nil && d.Result.Made == nil && (d.goesTo() || target.Role == "link" && d.moved())
}

func neededDeeds(all []deed) (kept []deed) {
	for i, each := range all {
		switch last := len(kept) - 1; {
		case each.needless(all[i+1:]):
		case last >= 0 && each.Intent != nil && kept[last].Intent != nil && kept[last].isDetour(each):
			kept = kept[:last]
		default:
			kept = append(kept, each)
		}
	}
	// A look that failed after the last submission would stop a row that has gone through. A wait says what to expect.
	for last := len(kept) - 1; last > 0 && kept[last].onlyLooks() && submitsBesidesSigningIn(kept); last-- {
		if kept[last].Tool == catalog.WaitElement && kept[last-1].submits() {
			break
		}
		kept = kept[:last]
	}
	return withSettings(kept)
}
