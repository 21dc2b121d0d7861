package server

import (
	"strings"
	"time"

	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/llm"
	"outrigger/wasm/markdown"
)

// frame gathers the deltas of a fast stream into one message.
const frame = 30 * time.Millisecond

// draft is a reply that is streaming in. Its fields are guarded by the server's lock.
type draft struct {
	server          *Server
	chat            string
	text, reasoning strings.Builder
	due             bool
}

// draftProgress is how much of a draft one page has been sent.
type draftProgress struct {
	stream    markdown.Stream
	blocks    int
	reasoning int
}

// Draft implements app.Observer.
func (s *Server) Draft(chat string) llm.Watcher {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.endDraft(chat)
	s.drafts[chat] = &draft{server: s, chat: chat}
	return s.drafts[chat]
}

func (s *Server) endDraft(chat string) {
	if s.drafts[chat] == nil {
		return
	}
	delete(s.drafts, chat)
	for _, page := range s.watchers(chat) {
		page.clearDraft(nil)
	}
}

func (p *Page) clearDraft(why *i18n.Text) {
	p.shown = draftProgress{}
	p.push(wire.Push{Draft: &wire.Draft{Chat: p.watching, Reset: true, Notice: why}})
}

func (d *draft) Text(delta string)      { d.extend(&d.text, delta) }
func (d *draft) Reasoning(delta string) { d.extend(&d.reasoning, delta) }

func (d *draft) Restart(why i18n.Text) {
	d.server.mu.Lock()
	defer d.server.mu.Unlock()
	d.text.Reset()
	d.reasoning.Reset()
	for _, page := range d.server.watchers(d.chat) {
		page.clearDraft(&why)
	}
}

func (d *draft) extend(part *strings.Builder, delta string) {
	d.server.mu.Lock()
	defer d.server.mu.Unlock()
	part.WriteString(delta)
	if !d.due {
		d.due = true
		time.AfterFunc(frame, d.flush)
	}
}

func (d *draft) flush() {
	d.server.mu.Lock()
	defer d.server.mu.Unlock()
	if d.due = false; d.server.drafts[d.chat] == d {
		for _, page := range d.server.watchers(d.chat) {
			d.showOn(page)
		}
	}
}

func (d *draft) showOn(page *Page) {
	shown := &page.shown
	update := wire.Draft{Chat: d.chat, Keep: shown.blocks, Reasoning: d.reasoning.String()[shown.reasoning:]}
	if keep, blocks := shown.stream.Update(d.text.String()); blocks != nil {
		update.Keep, update.Blocks = keep, blocks
	}
	shown.blocks, shown.reasoning = update.Keep+len(update.Blocks), d.reasoning.Len()
	if update.Blocks != nil || update.Reasoning != "" {
		page.push(wire.Push{Draft: &update})
	}
}
