package chat

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
)

const (
	argumentRunes = 300
	talliedEnds   = 30
)

// Line is the call and its outcome for a model to read, with up to resultRunes of its result.
func (c *Call) Line(resultRunes int) string {
	line := c.Tool + " " + Clip(c.Args, argumentRunes)
	if c.Intent != nil {
		line += " (" + c.Intent.Action.Label.En + ")"
	}
	if c.Result == nil {
		return line + " -> " + string(c.Outcome())
	}
	return fmt.Sprintf("%s -> %s: %s", line, c.Result.Outcome, Clip(c.Result.Text, resultRunes))
}

// Outcome is how the call ended, or would count as having ended if it were settled now.
func (c *Call) Outcome() events.Outcome {
	switch {
	case c.Result != nil:
		return c.Result.Outcome
	case c.Intent != nil:
		return events.Unknown
	default:
		return events.Skipped
	}
}

// CallsSince returns the calls that a thread and its subtasks settled or started from an event on, in order.
func (s *State) CallsSince(seq int, thread *Thread) []*Call {
	var calls []*Call
	for _, event := range s.Events[seq-1:] {
		var call *Call
		switch {
		case event.Intent != nil:
			call = s.Calls[event.Intent.Call]
		case event.Result != nil && s.Calls[event.Result.Call].Intent == nil:
			call = s.Calls[event.Result.Call]
		}
		if call != nil && slices.Contains(slices.Collect(call.Thread.Lineage()), thread) {
			calls = append(calls, call)
		}
	}
	return calls
}

// Changes keeps the calls that changed something, or may have, and were not undone.
func Changes(calls []*Call) []*Call {
	return slices.DeleteFunc(slices.Clone(calls), func(call *Call) bool { return call.Intent == nil || call.Intent.Reads || call.Undone })
}

// Labels lists changes in plain words, marking those that did not clearly succeed.
func Labels(changes []*Call) i18n.Text {
	if len(changes) == 0 {
		return i18n.T("none", "无")
	}
	var en, zh []string
	for _, call := range changes {
		label := call.Intent.Action.Label
		switch call.Outcome() {
		case events.Succeeded:
		case events.Unknown:
			label = i18n.T("%s (outcome unknown)", "%s（结果未知）").With(label)
		default:
			label = i18n.T("%s (failed)", "%s（失败）").With(label)
		}
		en, zh = append(en, label.En), append(zh, label.Zh)
	}
	return i18n.T(strings.Join(en, "; "), strings.Join(zh, "；"))
}

// Tally lists changes for a model in a bounded space: a repeated one is counted, and of many the middle is left out.
func Tally(changes []*Call) string {
	var labels []string
	times := map[string]int{}
	for i := range changes {
		label := Labels(changes[i : i+1]).En
		if times[label]++; times[label] == 1 {
			labels = append(labels, label)
		}
	}
	for i, label := range labels {
		if times[label] > 1 {
			labels[i] = fmt.Sprintf("%s (%d times)", label, times[label])
		}
	}
	if left := len(labels) - 2*talliedEnds; left > 0 {
		labels = slices.Replace(labels, talliedEnds, talliedEnds+left, fmt.Sprintf("(%d more, which %s lists)", left, catalog.ExecLog))
	}
	return cmp.Or(strings.Join(labels, "; "), "none")
}

// Label is the call in plain words, as far as it is known what the call acts on.
func (c *Call) Label(tools catalog.Catalog) i18n.Text {
	tool := tools.Find(c.Tool)
	switch {
	case c.Intent != nil:
		return c.Intent.Action.Label
	case c.Approval != nil && c.Approval.Question == nil:
		return c.Approval.Action.Label
	case c.IsFirstLook():
		tab := c.Round.Message.Tab
		return i18n.T("Include the page “%s”", "附带页面“%s”").With(Clip(cmp.Or(tab.Title, tab.URL), titleRunes))
	case tool == nil:
		return i18n.T(c.Tool, c.Tool)
	}
	args, _ := tool.Check(c.Args) // bad arguments get the tool's plain label
	rule := tool.RuleFor(args)
	if c.Workflow != nil && len(c.Workflow.Targets) > 0 {
		return rule.Describe(nil, []events.Target{{Role: c.Workflow.Targets[0].Role, Name: c.Workflow.Targets[0].Name}}).Label
	}
	// Until its target is known, a change may be typing a password.
	if rule.Effect != catalog.Reads && rule.OnTab {
		return rule.Label
	}
	return rule.Describe(args, nil).Label
}
