package recording

import (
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
}

func (d deed) goesTo() bool { return d.Tool == catalog.ManageTab && d.args.String("url") != "" }

// needless reports whether the run would have come to the same without a deed, given those that follow it.
func (d deed) needless(later []deed) bool {
	next := slices.IndexFunc(later, func(each deed) bool { return each.Intent != nil })
	switch {
	case d.Intent == nil && d.args.Int("ref") != 0:
		return true
	case d.Tool == catalog.WaitElement:
		return d.args.String("text") == "" || d.args.String("selector") != ""
	case d.Tool == catalog.ScrollTo:
		// Going down may be what loads the next target.
		return next < 0 || d.args.String("target") != "bottom" && d.args.String("target") != "down" || d.args.String("selector") != ""
	case d.Intent == nil:
		return next >= 0 || !slices.Contains(findings, d.Tool) || slices.ContainsFunc(later, func(each deed) bool { return each.Args == d.Args && each.Tool == d.Tool })
	case next < 0:
		return false
	}
	then := later[next]
	switch {
	case d.Outcome() == events.Unknown:
		return then.Tool == d.Tool && then.Intent.Fingerprint == d.Intent.Fingerprint
	case d.Tool == catalog.FillForm && then.Tool == catalog.FillForm && d.Intent.Page == then.Intent.Page && d.Intent.Landmarks != nil:
		return !slices.ContainsFunc(d.Intent.Landmarks, func(field events.Landmark) bool { return !slices.Contains(then.Intent.Landmarks, field) })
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

func neededDeeds(calls []*chat.Call, tools catalog.Catalog) (kept []deed) {
	var all []deed
	for _, call := range calls {
		if tool := tools.Find(call.Tool); tool != nil && tool.Category != "agent" {
			if args, err := tool.Check(call.Args); err == nil {
				all = append(all, deed{call, args, tool.RuleFor(args)})
			}
		}
	}
	for i, each := range all {
		switch last := len(kept) - 1; {
		case each.needless(all[i+1:]):
		case last >= 0 && each.Intent != nil && kept[last].Intent != nil && kept[last].isDetour(each):
			kept = kept[:last]
		default:
			kept = append(kept, each)
		}
	}
	return kept
}
