package watch

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
)

const (
	// loads is how often a page that seems to have changed is loaded, to tell a change from what rotates.
	loads        = 3
	maxHistory   = 50
	maxDiffLines = 60
	lineRunes    = 400
	summaryRunes = 80
)

// World is what a check needs.
type World interface {
	// Load fails if the policy closes the page.
	Load(request wire.PageRequest) (wire.PageReading, error)
	// Judge asks a model whether a condition holds of a text. diff is empty the first time.
	Judge(condition, text string, diff []string) (met bool, usage events.Usage, err error)
	// Tell may be called again with the same entry after a restart.
	Tell(entry wire.InboxEntry, address string) error
}

// record is all that is kept of a watch beside its line in the list.
type record struct {
	Version int `json:"version"`
	// Signs is nil until there is a baseline.
	Signs   *signs  `json:"signs,omitempty"`
	Content content `json:"content"`
	// Expected is the number of lines to wait for.
	Expected int               `json:"expected"`
	History  []wire.WatchEntry `json:"history"`
}

// check works on copies, which the list stores together with the alert.
type check struct {
	world  World
	watch  wire.Watch
	record record
	now    time.Time
	alert  *wire.InboxEntry
}

func (c *check) run() {
	before := c.watch.Problem
	c.watch.Checked, c.watch.Problem = c.now.UnixMilli(), nil
	if err := c.compare(); err != nil {
		c.watch.Problem = i18n.AsProblem(err)
		if before == nil || before.Code != c.watch.Problem.Code {
			c.note(wire.WatchEntry{Message: c.watch.Problem.Message, Failed: true, Alert: true}, nil)
		}
	} else if before != nil && c.alert == nil {
		c.note(wire.WatchEntry{Message: i18n.T("The page can be checked again.", "页面已可以正常检查。")}, nil)
	}
}

func (c *check) compare() error {
	kept, given := &c.record, c.watch.Given
	first := kept.Signs == nil
	var all [][]line
	var page wire.PageReading
	request := wire.PageRequest{URL: given.URL, Part: given.Part, Expected: kept.Expected, Patient: first}
	for len(all) < loads {
		var err error
		if page, err = c.world.Load(request); err != nil {
			return err
		}
		if problem := obstacle(given, page, kept.Signs); problem != nil {
			return problem
		}
		lines, at := make([]line, len(page.Lines)), time.UnixMilli(page.At).In(time.FixedZone("", page.Offset*60))
		for i, text := range page.Lines {
			lines[i] = readLine(text, at)
		}
		if !first && len(all) == 0 && kept.Content.matches(lines) {
			kept.Content.Lines = kept.Content.compared(lines)
			return nil
		}
		all, request.Patient, request.Expected = append(all, lines), false, len(lines)
	}
	next, sure := kept.Content.settle(all)
	if !sure {
		kept.Content.Rotating = next.Rotating
		return nil
	}
	if diff := difference(next.compared(kept.Content.Lines), next.compared(next.Lines)); first {
		if err := c.judge(next, nil); err != nil {
			return err
		}
	} else if len(diff) > 0 {
		// If this fails the baseline stays, so that the next check finds the change again.
		if err := c.judge(next, diff); err != nil {
			return err
		}
	}
	kept.Content, kept.Signs, kept.Expected = next, new(signsOf(page)), len(next.Lines)
	return nil
}

// judge takes no diff for the baseline.
func (c *check) judge(next content, diff []string) (err error) {
	condition, text, met := c.watch.Given.Condition, textOf(next.Lines), false
	switch condition.Kind {
	case wire.WhenChanged:
	case wire.WhenJudged:
		var usage events.Usage
		met, usage, err = c.world.Judge(condition.Text, text, diff)
		c.watch.Requests, c.watch.Tokens = c.watch.Requests+usage.Requests, c.watch.Tokens+usage.Input+usage.Output
	default:
		met, err = holds(condition, text)
	}
	if err != nil {
		return err
	}
	entry := wire.WatchEntry{Message: announce(wire.WatchCondition{})}
	if entry.Alert = met && !c.watch.Met || condition.Kind == wire.WhenChanged && diff != nil; entry.Alert {
		entry.Message = announce(condition)
	} else if diff == nil {
		entry.Message = i18n.T("Watching began.", "已开始监视。")
	}
	if diff == nil {
		diff = difference(nil, next.Lines)
	}
	c.watch.Met = met
	c.note(entry, diff)
	return nil
}

func (c *check) note(entry wire.WatchEntry, diff []string) {
	entry.At, entry.More = c.now.UnixMilli(), max(0, len(diff)-maxDiffLines)
	for _, each := range diff[:len(diff)-entry.More] {
		entry.Diff = append(entry.Diff, each[:1]+chat.Clip(each[1:], lineRunes))
	}
	c.record.History = slices.Insert(c.record.History[:min(len(c.record.History), maxHistory-1)], 0, entry)
	if !entry.Alert {
		return
	}
	given := c.watch.Given
	c.alert = &wire.InboxEntry{
		ID: fmt.Sprintf("watch/%s/%d", given.ID, entry.At), At: entry.At, Watch: given.ID, Kind: wire.EntryFailed,
		Title: i18n.T("“%s” could not be checked", "无法检查“%s”").With(given.Name), Message: entry.Message,
	}
	if !entry.Failed {
		c.watch.Alerted, c.alert.Kind, c.alert.Title = entry.At, wire.EntryAlert, i18n.T(given.Name, given.Name)
		c.alert.Values = []wire.EntryValue{
			{Name: i18n.T("Before", "之前"), Value: cmp.Or(side(entry.Diff, "-"), "—")},
			{Name: i18n.T("After", "之后"), Value: cmp.Or(side(entry.Diff, "+"), "—")},
		}
	}
}

// Summary is an alert in the few words of a notification.
func Summary(alert wire.InboxEntry) i18n.Text {
	if len(alert.Values) < 2 {
		return alert.Message
	}
	change := "\n" + chat.Clip(alert.Values[0].Value, summaryRunes) + " → " + chat.Clip(alert.Values[1].Value, summaryRunes)
	return i18n.T(alert.Message.En+change, alert.Message.Zh+change)
}
