// Package egress is the way out to models. Whatever passes is held to the policy's endpoint, masked, and written to the
// audit trail before it leaves. The core has no other client for a model server, so no caller can forget any of that.
package egress

import (
	"context"
	"crypto/rand"
	"log"
	"sync"
	"time"

	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/audit"
	"outrigger/wasm/config"
	"outrigger/wasm/mask"
	"outrigger/wasm/store"
)

const (
	secretKey     = "masking"
	secretVersion = 1
)

// explanation tells a model how to treat placeholders. It never varies, so that providers can cache it.
const explanation = "Private values are replaced by placeholders of the form [KIND_letters]. Copy one exactly, in answers and in tool calls, and the real value is put back. [KIND_letters_more] is the same value as [KIND_letters], in one of its spellings."

type storedSecret struct {
	Version int    `json:"version"`
	Secret  string `json:"secret"`
}

// Guard is safe for concurrent use.
type Guard struct {
	Trail  *audit.Trail
	config *config.Config
	secret []byte

	mu     sync.Mutex
	masker *mask.Masker
	// madeFor is the policy whose patterns the masker has.
	madeFor *settings.Policy
}

// New returns a guard. Placeholders follow from a secret that is made once, so they are the same after a restart.
func New(records store.Store, stored *config.Config) (*Guard, error) {
	var kept storedSecret
	if err := store.Load(records, secretKey, secretVersion, &kept); err != nil {
		return nil, err
	}
	if kept.Secret == "" {
		kept = storedSecret{secretVersion, rand.Text()}
		// With a full disk no chat is stored either, and the core should still start to say so.
		if err := records.Commit(store.JSON(secretKey, kept)); err != nil {
			log.Println("the masking secret could not be stored:", err)
		}
	}
	return &Guard{Trail: &audit.Trail{Store: records}, config: stored, secret: []byte(kept.Secret)}, nil
}

func (g *Guard) masking() bool { return g.config.Settings().Masking }

// Masker returns the same masker until the policy changes.
func (g *Guard) Masker() *mask.Masker {
	policy := g.config.Settings().Locks.Policy
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.masker == nil || g.madeFor != policy {
		var extra settings.PolicyMasking
		if policy != nil {
			extra = policy.Masking
		}
		g.masker, g.madeFor = mask.New(g.secret, extra), policy
	}
	return g.masker
}

// Errand says on whose behalf requests are made. A request with none is masked and recorded all the same.
type Errand struct {
	Chat, Thread string
	// Purpose is what the audit trail calls it.
	Purpose string
	// Vault holds the chat's values.
	Vault *mask.Vault
	// Sent, if set, is told the name under which each body is kept.
	Sent *string

	// masked means that the body is made of masked messages.
	masked bool
}

type errandKey struct{}

// For returns a context whose requests are the errand's.
func For(ctx context.Context, errand Errand) context.Context {
	return context.WithValue(ctx, errandKey{}, errand)
}

func errandOf(ctx context.Context) Errand {
	errand, _ := ctx.Value(errandKey{}).(Errand)
	return errand
}

func (g *Guard) vaultOf(errand Errand) *mask.Vault {
	if errand.Vault != nil {
		return errand.Vault
	}
	return g.Masker().NewVault()
}

// record keeps the body of a chat's request. That of any other, such as a whole document's, is kept only to show its masking.
func (g *Guard) record(errand Errand, entry wire.AuditEntry, body []byte) error {
	entry.Chat, entry.Bytes = errand.Chat, len(body)
	if entry.Masking {
		entry.Placeholders = mask.Count(string(body))
	} else if errand.Chat == "" {
		body = nil
	}
	sent, err := g.Trail.Add(time.Now(), entry, errand.Thread+"/"+entry.What, body)
	if errand.Sent != nil {
		*errand.Sent = sent
	}
	return err
}

// Hand masks the texts, in place, that are about to go to an outside agent and so to its model. The first is the message.
func (g *Guard) Hand(errand Errand, agent string, texts ...*string) error {
	entry := wire.AuditEntry{Kind: wire.ToAgent, What: errand.Purpose, To: agent, Masking: g.masking()}
	body := []byte{}
	for i, text := range texts {
		if entry.Masking {
			if *text = g.vaultOf(errand).Mask(*text, mask.Latest); i == 0 && mask.Count(*text) > 0 {
				*text += "\n" + explanation
			}
		}
		if i > 0 && *text != "" {
			body = append(body, '\n')
		}
		body = append(body, *text...)
	}
	return g.record(errand, entry, body)
}
