package llm

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"

	"outrigger/shared/events"
	"outrigger/shared/settings"
)

var isShortID = words(`^(?-i:[a-zA-Z0-9]{9})$`)

// callID gives a call and its result the same ID, in a form that the server accepts whoever made it.
func (d dialect) callID(id string) string {
	if len(id) <= maxIDLength && isIdentifier(id) && (!d.has(needsShortIDs) || isShortID(id)) {
		return id
	}
	sum := sha256.Sum256([]byte(id))
	return hex.EncodeToString(sum[:])[:shortIDLength]
}

func (d dialect) numbersCalls() bool {
	return d.api == settings.ChatCompletions && d.has(needsNumberedIDs) && !d.has(refusesNumberedIDs)
}

// chatCallID is the ID of the call at that index of its message.
func (d dialect) chatCallID(call events.Call, index int) string {
	if d.numbersCalls() {
		return numberedID(call, d.firstCall+index)
	}
	return d.callID(call.ID)
}

// numberedID is the ID that Kimi itself gives a conversation's call of that number. It is worked out, not kept, as the
// history may hold calls of the core's or of another model, and some hosts count from 0 in each reply.
func numberedID(call events.Call, number int) string {
	return "functions." + safeName(call.Tool) + ":" + strconv.Itoa(number)
}

// numbering holds the number of an assistant's first call, or the ID of the call that a result answers.
type numbering struct {
	firstCall int
	answers   string
}

// callCounter numbers the calls of a request's messages, which it is given in order.
type callCounter struct {
	latest []events.Call
	before int
}

func (c *callCounter) place(message *Message) numbering {
	if message.Role == Assistant {
		c.before, c.latest = c.before+len(c.latest), message.Calls
		return numbering{firstCall: c.before}
	}
	for i, call := range c.latest {
		if message.Role == ToolRole && call.ID == message.CallID {
			return numbering{answers: numberedID(call, c.before+i)}
		}
	}
	return numbering{}
}
