package agent

import (
	"context"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/wire"
	"outrigger/wasm/audit"
	"outrigger/wasm/chat"
	"outrigger/wasm/config"
	"outrigger/wasm/gate"
)

const auditedAddressRunes = 2000

// Audited is a browser that notes each page read in the audit trail, whoever asked for it, and gives nothing of a closed page.
type Audited struct {
	Browser
	Trail  *audit.Trail
	Config *config.Config
}

// Run implements Browser.
func (b Audited) Run(ctx context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
	locks := b.Config.Settings().Locks
	call.Sites = locks.Sites
	reply, err := b.Browser.Run(ctx, call)
	if gate.Closed(locks, reply.URL) {
		reply.Data, reply.Image, reply.Card = "", nil, nil
	}
	size := len(reply.Data)
	if reply.Image != nil {
		size += reply.Image.Size
	}
	if visit := reply.Visit; visit != nil {
		noteRead(b.Trail, call.Chat, call.Tool, gjson.GetBytes(call.Args, "url").Str, len(visit.Text))
	} else if size > 0 && reply.URL != "" {
		noteRead(b.Trail, call.Chat, call.Tool, reply.URL, size)
	}
	return reply, err
}

// noteRead leaves out the query and the fragment, which may hold a token or a form's password.
func noteRead(trail *audit.Trail, chatID, what, address string, size int) {
	entry := wire.AuditEntry{Kind: wire.PageRead, Chat: chatID, What: what, URL: chat.Clip(gate.WithoutQuery(address), auditedAddressRunes), Bytes: size}
	trail.Note(time.Now(), entry)
}
