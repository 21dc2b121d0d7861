package teach

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/deeds"
	"outrigger/wasm/gate"
)

// runOf returns the events that a run would have left, had it made the steps.
func runOf(steps []step) (run []events.Event) {
	for len(steps) > 0 {
		count := 1
		for count < len(steps) && steps[count].joins(steps[:count]) {
			count++
		}
		for _, event := range eventsOf("shown_"+strconv.Itoa(len(run)), steps[:count]) {
			event.Seq, event.At = len(run)+1, int64(steps[0].At)
			run = append(run, event)
		}
		steps = steps[count:]
	}
	return run
}

func (s step) isSignIn() bool { return strings.HasPrefix(s.Fill.Value, "{{signin.") }

// joins reports whether one call can fill a field along with those before it, which takes all of them to be there at the start.
func (s step) joins(form []step) bool {
	first, last := form[0], form[len(form)-1]
	return s.Fill != nil && first.Fill != nil && !s.Fill.File && !first.Fill.File && s.Tab == first.Tab && s.Page == first.Page &&
		s.Frame == first.Frame && s.Fill.Since <= first.At && !last.sends() && s.isSignIn() == first.isSignIn()
}

func callFor(steps []step) (tool string, args catalog.Args) {
	switch s := steps[0]; {
	case s.Fill != nil && s.Fill.File:
		return catalog.FileUpload, catalog.Args{"fileName": s.Fill.Value}
	case s.Fill != nil:
		var fields []catalog.Args
		for _, each := range steps {
			field := catalog.Args{"text": cmp.Or(each.Target.Name, each.Target.Role), "value": each.Fill.Value}
			if each.Fill.HTML {
				field["format"] = "html"
			}
			fields = append(fields, field)
		}
		return catalog.FillForm, catalog.Args{"fields": fields}
	case s.Copy != nil:
		return catalog.PageContent, catalog.Args{"format": "text", "tabId": s.Tab}
	case s.Dialog != nil && !s.Dialog.Accepted:
		return catalog.HandleDialog, catalog.Args{"action": "dismiss"}
	case s.Dialog != nil:
		return catalog.HandleDialog, catalog.Args{"action": "accept", "text": s.Dialog.Text}
	case s.goesBack:
		return catalog.ManageTab, catalog.Args{"action": "back"}
	case s.Arrival != nil:
		return catalog.ManageTab, catalog.Args{"action": "navigate", "url": cmp.Or(s.Arrival.Typed, s.Page)}
	case s.Press.Key != "":
		return catalog.KeyboardInput, catalog.Args{"key": s.Press.Key}
	default:
		return catalog.InteractElement, catalog.Args{"text": s.Target.Name, "action": s.Press.Action, "modifiers": s.Press.Modifiers}
	}
}

func argsOf(args catalog.Args) json.RawMessage {
	for name, value := range args {
		if text, isText := value.(string); isText && text == "" {
			delete(args, name)
		}
	}
	return plainjson.Of(args)
}

// eventsOf makes one call of a step, or of the fills of one form.
func eventsOf(id string, steps []step) []events.Event {
	tool, args := callFor(steps)
	all := []events.Event{{Reply: &events.Reply{Calls: []events.Call{{ID: id, Tool: tool, Args: string(argsOf(args))}}}}}
	whole := step{Observation: steps[0].Observation}
	result := &events.Result{Call: id, Outcome: events.Succeeded, URL: whole.Page}
	if whole.Copy != nil {
		result.Text = chat.AsData(whole.Page + "\n\n" + whole.Copy.Around)
		return append(all, events.Event{Result: result})
	}
	intent := &events.Intent{Call: id, Tab: whole.Tab, Page: cmp.Or(steps[0].from, whole.Page), Action: events.Action{Label: whole.label(), Where: gate.ScopeOf(whole.Page)}}
	for _, each := range steps {
		if whole.after = append(whole.after, each.after...); each.Target != nil {
			intent.Landmarks = append(intent.Landmarks, *each.Target)
			intent.Fields = append(intent.Fields, *cmp.Or(each.Field, &events.Field{}))
			intent.Action.Targets = append(intent.Action.Targets, events.Target{Role: each.Target.Role, Name: each.Target.Name, Secret: each.Fill != nil && each.Fill.Masked})
		}
	}
	all = append(all, events.Event{Intent: intent})
	for _, each := range whole.writes() {
		all = append(all, events.Event{Receipt: receiptOf(id, each)})
	}
	for _, each := range whole.after {
		if each.Arrival != nil {
			result.URL = each.Page
		}
		if each.Arrival != nil && each.Arrival.Opener != 0 {
			result.WorkingTab, result.OpenedTabs = each.Tab, append(result.OpenedTabs, each.Tab)
		}
	}
	result.Text = chat.AsData(reportOf(whole.after))
	return append(all, events.Event{Result: result})
}

func receiptOf(call string, shown wire.ShownRequest) *events.Receipt {
	request := deeds.Read(shown.Sent, func(text string) string { return text })
	receipt := &events.Receipt{Call: call, ID: shown.Sent.ID, Method: request.Method, URL: request.Address(), Deed: request.Deed(), Fate: events.Dropped}
	if shown.Status != 0 {
		receipt.Fate, receipt.Status = events.Responded, shown.Status
	}
	return receipt
}

// reportOf says what became of the page, in the words of extension/tools/engine/report.ts.
func reportOf(after []wire.Observation) string {
	// What is gone again this soon, such as "Saving…", a run would not have seen.
	const passingMillis = 1000
	type timed struct {
		wire.ShownLine
		at float64
	}
	var heading []string
	var lines []timed
	for _, each := range after {
		if each.Sight == nil {
			continue
		}
		if each.Sight.Whole {
			heading, lines = []string{each.Sight.Title, each.Page}, nil
		}
		for _, line := range each.Sight.Lines {
			came := slices.IndexFunc(lines, func(known timed) bool { return known.Change == "new" && known.Name == line.Name })
			switch {
			case line.Change != "gone" || came < 0 && heading == nil:
				lines = append(lines, timed{line, each.At})
			case came >= 0 && each.At-lines[came].at < passingMillis:
				lines = slices.Delete(lines, came, came+1)
			}
		}
	}
	sections := map[string][]string{}
	for _, line := range lines {
		if line.Change == "gone" {
			line.Text = line.Name
		}
		sections[line.Change] = append(sections[line.Change], line.Text)
	}
	if heading != nil {
		return strings.Join(append(heading, sections["new"]...), "\n")
	}
	var report []string
	for _, section := range [][2]string{{"new", "New:"}, {"changed", "Changed:"}, {"moved", "Now in this order:"}} {
		if own := sections[section[0]]; own != nil {
			report = append(append(report, section[1]), own...)
		}
	}
	if gone := sections["gone"]; gone != nil {
		report = append(report, "Gone: "+strings.Join(gone[:min(len(gone), 3)], ", "))
	}
	return strings.Join(report, "\n")
}
