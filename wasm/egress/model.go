package egress

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"outrigger/shared/i18n"
	"outrigger/wasm/llm"
	"outrigger/wasm/mask"
)

const imageLeftOut = "\n[An image is left out: masking is on, and the user has not approved it.]"

// Model masks a model's requests a message at a time, so that each starts with the bytes of the last, and puts the
// values back in its words. Its calls keep their placeholders: where each may be put back depends on the call.
func (g *Guard) Model(inner llm.Model) llm.Model { return maskedModel{g, inner} }

type maskedModel struct {
	*Guard
	inner llm.Model
}

func (m maskedModel) Complete(ctx context.Context, request llm.Request, watch llm.Watcher) (llm.Reply, error) {
	if !m.masking() {
		return m.inner.Complete(ctx, request, watch)
	}
	errand := errandOf(ctx)
	errand.Vault, errand.masked = m.vaultOf(errand), true
	vault := errand.Vault
	if watch != nil {
		restoring := &restoringWatcher{shown: watch, text: mask.Stream{Vault: vault}, reasoning: mask.Stream{Vault: vault}}
		defer restoring.flush()
		watch = restoring
	}
	reply, err := m.inner.Complete(For(ctx, errand), maskRequest(vault, request), watch)
	said := []string{reply.Text, reply.Reasoning}
	for _, call := range reply.Calls {
		said = append(said, call.Args)
	}
	reply.Unmasked = vault.Unlearned(strings.Join(said, "\n"))
	reply.Text, reply.Reasoning = vault.Restore(reply.Text), vault.Restore(reply.Reasoning)
	if reply.Native != nil {
		reply.Native.Masked = true
	}
	return reply, err
}

func maskJSON(vault *mask.Vault, text string, moment int) string {
	return mask.InJSON(text, func(_, value string) string { return vault.Mask(value, moment) })
}

func maskRequest(vault *mask.Vault, request llm.Request) llm.Request {
	// The prefix is masked as at the start of the chat, so that nothing learned since changes it.
	request.System = strings.TrimLeft(vault.Mask(request.System, 0)+"\n"+explanation, "\n")
	request.Tools, request.Messages = slices.Clone(request.Tools), slices.Clone(request.Messages)
	for i, tool := range request.Tools {
		// A number in a schema is a bound, which must stay a number.
		schema := mask.InJSON(string(tool.Schema), func(name, value string) string {
			if strings.Contains(strings.ToLower(name), "imum") {
				return value
			}
			return vault.Mask(value, 0)
		})
		request.Tools[i].Description, request.Tools[i].Schema = vault.Mask(tool.Description, 0), json.RawMessage(schema)
	}
	for i, message := range request.Messages {
		request.Messages[i] = message.Rewritten(vault, func() *llm.Message { return maskMessage(vault, message) })
	}
	return request
}

func maskMessage(vault *mask.Vault, message *llm.Message) *llm.Message {
	moment := cmp.Or(message.Moment, mask.Latest)
	masked := &llm.Message{Role: message.Role, CallID: message.CallID, Text: vault.Mask(message.Text, moment), Calls: slices.Clone(message.Calls)}
	for i, call := range masked.Calls {
		masked.Calls[i].Args = maskJSON(vault, call.Args, moment)
	}
	// Signed reasoning cannot be changed, so what was reasoned before masking was on stays out.
	if message.Native != nil && message.Native.Masked {
		masked.Native = message.Native
	}
	for _, image := range message.Images {
		if image.Approved {
			masked.Images = append(masked.Images, image)
		} else {
			masked.Text += imageLeftOut
		}
	}
	return masked
}

type restoringWatcher struct {
	shown           llm.Watcher
	text, reasoning mask.Stream
}

func pass(ready string, to func(string)) {
	if ready != "" {
		to(ready)
	}
}

func (w *restoringWatcher) Text(delta string) {
	pass(w.reasoning.Flush(), w.shown.Reasoning)
	pass(w.text.Write(delta), w.shown.Text)
}

func (w *restoringWatcher) Reasoning(delta string) { pass(w.reasoning.Write(delta), w.shown.Reasoning) }

func (w *restoringWatcher) Restart(why i18n.Text) {
	w.text.Flush()
	w.reasoning.Flush()
	w.shown.Restart(why)
}

func (w *restoringWatcher) flush() {
	pass(w.reasoning.Flush(), w.shown.Reasoning)
	pass(w.text.Flush(), w.shown.Text)
}
