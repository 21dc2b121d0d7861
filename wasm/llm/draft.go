package llm

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"

	"outrigger/shared/events"
)

// draft is a reply while it arrives.
type draft struct {
	watch           Watcher
	text, reasoning strings.Builder
	calls           []*draftCall
	usage           events.Usage
	// finished means that the model has ended its turn, and closed that the server has no more to say.
	finished, closed    bool
	truncated, filtered bool
	// mayEndUnfinished is for Chat Completions, where not every server gives a reason for finishing.
	mayEndUnfinished bool
}

type draftCall struct {
	id, name string
	args     strings.Builder
	// cutOff is for a call that the output limit ended, even if a server has closed its JSON since.
	cutOff bool
	// index is the call's place as the server numbers it, if it does.
	index string
	// extra is the provider's own addition, such as a signature.
	extra json.RawMessage
}

func (d *draft) addText(delta string) {
	if delta != "" {
		d.text.WriteString(delta)
		d.watch.Text(delta)
	}
}

// addRefusal takes the words in which a model declines to go on.
func (d *draft) addRefusal(delta string) {
	d.filtered = d.filtered || delta != ""
	d.addText(delta)
}

func (d *draft) addReasoning(delta string) {
	if delta != "" {
		d.reasoning.WriteString(delta)
		d.watch.Reasoning(delta)
	}
}

// breakReasoning starts a new paragraph.
func (d *draft) breakReasoning() {
	if d.reasoning.Len() > 0 {
		d.addReasoning("\n\n")
	}
}

func (d *draft) addCall(id, name string) (*draftCall, error) {
	if len(d.calls) == maxCalls {
		return nil, errTooLarge
	}
	call := &draftCall{id: id, name: name}
	d.calls = append(d.calls, call)
	return call, nil
}

func (d *draft) lastCallIsPartial() bool {
	return len(d.calls) > 0 && !isObject(d.calls[len(d.calls)-1].args.String())
}

func (d *draft) reply(parse parser, source string) (Reply, error) {
	if d.filtered {
		d.calls = nil
	}
	native := parse.native()
	if d.filtered && d.text.Len() == 0 {
		return Reply{}, errFiltered
	}
	reply := Reply{Text: d.text.String(), Reasoning: d.reasoning.String(), Usage: d.usage, Truncated: d.truncated, Filtered: d.filtered}
	for _, call := range d.calls {
		cutOff := call.cutOff || d.truncated && !isObject(call.args.String())
		reply.Calls = append(reply.Calls, events.Call{ID: call.id, Tool: call.name, Args: call.args.String(), CutOff: cutOff})
	}
	if native != nil {
		// json.Marshal leaves its own output as it is, so the bytes are the same after a trip through the journal.
		data, err := json.Marshal(native)
		if err != nil {
			return Reply{}, err
		}
		reply.Native = &events.Native{Source: source, Data: data}
	}
	return reply, nil
}

// argsText reads a call's arguments, which some servers send as an object instead of as its text.
func argsText(args gjson.Result) string {
	if args.Type == gjson.JSON {
		return args.Raw
	}
	return args.String()
}

// count reads the first of the paths that holds a number of tokens.
func count(usage gjson.Result, paths ...string) int {
	for _, path := range paths {
		if n := usage.Get(path).Int(); n > 0 {
			return int(n)
		}
	}
	return 0
}
