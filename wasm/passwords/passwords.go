// Package passwords keeps what a chat typed into password fields out of all that is exported.
package passwords

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/hiding"
	"outrigger/wasm/signin"
)

// TypedBy returns what a call typed into password fields, or asked to. A sign-in's name is no password.
func TypedBy(call *chat.Call) (typed []string) {
	var targets []events.Target
	if call.Intent != nil {
		targets = call.Intent.Action.Targets
	} else if call.Approval != nil {
		targets = call.Approval.Action.Targets
	}
	for i, target := range targets {
		if !target.Secret {
			continue
		}
		var value string
		if fields := gjson.Get(call.Args, "fields").Array(); i < len(fields) {
			value = fields[i].Get("value").String()
		} else if call.Tool == catalog.KeyboardInput {
			value = gjson.Get(call.Args, "text").String()
		}
		if _, isName := signin.AsStandIn(value); value != "" && !isName {
			typed = append(typed, value)
		}
	}
	return typed
}

// In returns a hider for a chat's passwords. restore gives the value of what a model knew only by a placeholder.
func In(state *chat.State, restore func(string) string) hiding.Hider {
	var all []string
	for _, call := range state.Calls {
		for _, typed := range TypedBy(call) {
			// A workflow's secret parameter is journalled as a stand-in, which resuming needs.
			if call.Workflow == nil || len(call.Workflow.Secrets) == 0 || !strings.HasPrefix(typed, "SECRET-") {
				all = append(all, restore(typed))
			}
		}
	}
	return with(nil, all)
}

func with(hider hiding.Hider, passwords []string) hiding.Hider {
	for _, password := range slices.Compact(slices.Sorted(slices.Values(passwords))) {
		hider = hider.With(password)
	}
	return hider
}

// Without returns the events with the passwords masked wherever they stand. They still add up to the same chat.
func Without(hider hiding.Hider, journal []events.Event) []events.Event {
	if len(hider) == 0 {
		return journal
	}
	hidden := make([]events.Event, len(journal))
	for i, event := range journal {
		hidden[i] = hiding.HiddenBut(hider, event, tiesTogether)
		if event.Reply == nil {
			continue
		}
		reply := hidden[i].Reply
		// A provider refuses its own form of a reply once that has changed.
		if !reflect.DeepEqual(reply.Native, event.Reply.Native) {
			reply.Native = nil
		}
		// Masked as text, a password that is a number would leave the arguments unreadable.
		for j, call := range event.Reply.Calls {
			if !json.Valid([]byte(reply.Calls[j].Args)) && json.Valid([]byte(call.Args)) {
				reply.Calls[j].Args = quoteMasks(reply.Calls[j].Args)
			}
		}
	}
	return hidden
}

func quoteMasks(args string) string {
	return strings.NewReplacer(`":`+hiding.Mask, `":"`+hiding.Mask+`"`, `": `+hiding.Mask, `": "`+hiding.Mask+`"`).Replace(args)
}

// tiesTogether reports whether a field names a call, a thread, a file or the like, which a short password may happen to match.
func tiesTogether(field string) bool {
	return strings.HasSuffix(field, "ID") || slices.Contains([]string{"Call", "Thread", "Parent", "About", "Step", "Tool", "Day", "Sent", "PickedUpBy"}, field)
}
