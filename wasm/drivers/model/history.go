package model

import (
	"slices"
	"strings"

	"outrigger/shared/events"
	"outrigger/wasm/budget"
	"outrigger/wasm/chat"
	"outrigger/wasm/consult"
	"outrigger/wasm/llm"
)

// history turns rounds into messages. It hands out the same message for as long as
// its round is unchanged, because a message remembers its encoding.
type history struct {
	built map[*chat.Round]builtRound
}

type builtRound struct {
	version  int
	images   bool
	messages []*llm.Message
}

func (h *history) messages(rounds []*chat.Round, images bool, readFile func(id string) ([]byte, error)) []*llm.Message {
	// Rounds that were dropped are let go of together.
	if h.built == nil || len(h.built) > 2*len(rounds) {
		h.built = map[*chat.Round]builtRound{}
	}
	load := func(call *chat.Call) []llm.Image {
		file := call.Image()
		if file == nil || !images {
			return nil
		}
		data, err := readFile(file.ID)
		if err != nil {
			return nil
		}
		return []llm.Image{{Type: file.Type, Data: data, Approved: call.Result.ImageAnswer.Allows()}}
	}
	all := make([]*llm.Message, 0, 2*len(rounds))
	for _, round := range rounds {
		built, ok := h.built[round]
		if !ok || built.version != round.Version || built.images != images {
			built = builtRound{round.Version, images, roundMessages(round, load)}
			moment := round.Seq
			for _, call := range round.Calls {
				moment = max(moment, call.ResultSeq)
			}
			for _, message := range built.messages {
				message.Moment = moment
			}
			h.built[round] = built
		}
		all = append(all, built.messages...)
	}
	return all
}

func roundMessages(round *chat.Round, load func(*chat.Call) []llm.Image) []*llm.Message {
	if round.Kind != chat.ReplyRound {
		texts := []string{round.Text}
		if round.Message != nil {
			texts = append(texts, round.Message.Context)
		}
		var images []llm.Image
		for _, call := range round.Calls {
			texts, images = append(texts, call.Text), append(images, load(call)...)
		}
		return []*llm.Message{{Role: llm.User, Text: strings.Join(texts, "\n\n"), Images: images}}
	}
	if round.Text == "" && len(round.Calls) == 0 {
		return nil
	}
	reply := &llm.Message{Role: llm.Assistant, Text: round.Text, Calls: slices.Clone(round.Reply.Calls)}
	for i, call := range round.Calls {
		reply.Calls[i].Args = call.ArgsInHistory()
	}
	// The provider's own form may hold the full text, which compaction has cut.
	if round.Text == round.Reply.Text && !round.ReasoningDropped {
		reply.Native = round.Reply.Native
	}
	messages := []*llm.Message{reply}
	for _, call := range round.Calls {
		messages = append(messages, &llm.Message{Role: llm.ToolRole, CallID: call.ID, Text: call.Text, Images: load(call)})
	}
	return messages
}

// unitOf describes a round to the budget.
func unitOf(round *chat.Round, size consult.Measure) budget.Unit {
	unit := budget.Unit{Seq: round.Seq, Fixed: consult.MessageTokens}
	unit.Parts = []budget.Part{{ID: round.PartID(), Text: round.Text, Tokens: size(round.Text)}}
	switch {
	case round.Message != nil:
		unit.Fixed += size(round.Message.Context)
	case round.Reply != nil && !round.ReasoningDropped:
		unit.Written = append(unit.Written, budget.Written{ID: round.ReasoningID(), Tokens: size(round.Reply.Reasoning), Stub: func() string { return "" }})
	}
	for _, call := range round.Calls {
		unit.Fixed += consult.MessageTokens + consult.CallTokens + 2*size(call.ID) + size(call.Tool)
		unit.Written = append(unit.Written, budget.Written{ID: call.ArgsID(), Tokens: size(call.ArgsInHistory()), Stub: call.Stub})
		part := budget.Part{ID: call.ID, Text: call.Text, Tokens: size(call.Text)}
		part.PageRead = call.Intent == nil && call.Result.URL != "" && len(call.Threads) == 0 && call.Result.Outcome == events.Succeeded
		if call.Image() != nil {
			part.Tokens += consult.ImageTokens
		}
		unit.Parts = append(unit.Parts, part)
	}
	return unit
}

// historyBound is an upper bound on the history's tokens: exact where rounds were counted, bytes elsewhere.
func historyBound(rounds []*chat.Round) int {
	total := 0
	for _, round := range rounds {
		if total += round.Tokens; round.Tokens == 0 {
			total += unitOf(round, consult.InBytes).Size()
		}
	}
	return total
}
