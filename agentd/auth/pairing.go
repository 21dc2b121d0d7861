package auth

import (
	"crypto/rand"
	"crypto/subtle"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
	"unicode"

	"golang.org/x/text/width"
	"golang.org/x/time/rate"

	"outrigger/agentd/atomicfile"
	"outrigger/shared/daemon"
)

// alphabet has 32 characters, none of which looks like another.
const alphabet = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"

// Pairing holds the one code that is valid.
type Pairing struct {
	path string

	mu      sync.Mutex
	guesses *rate.Limiter
}

type storedCode struct {
	Version   int       `json:"version"`
	Hash      string    `json:"hash"`
	ExpiresAt time.Time `json:"expiresAt"`
}

// NewPairing allows 5 wrong codes at once, and 5 a minute after that.
func NewPairing(home string) *Pairing {
	return &Pairing{path: filepath.Join(home, "paircode.json"), guesses: rate.NewLimiter(rate.Every(12*time.Second), 5)}
}

// NewCode replaces any earlier code.
func (p *Pairing) NewCode(life time.Duration) (string, error) {
	code := make([]byte, daemon.PairCodeLength)
	_, _ = rand.Read(code)
	for i, random := range code {
		code[i] = alphabet[int(random)%len(alphabet)]
	}
	return string(code), atomicfile.WriteJSON(p.path, storedCode{format, hash(string(code)), time.Now().Add(life)})
}

// Redeem uses up the code. While throttled it does not look at the code at all.
func (p *Pairing) Redeem(code string) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.guesses.Tokens() < 1 {
		return daemon.Fail(daemon.CodeThrottled, "Too many wrong pair codes. Wait 15 seconds and try again.", "配对码错误次数过多。请等待 15 秒后重试。")
	}
	var stored storedCode
	valid := atomicfile.ReadJSON(p.path, format, &stored) == nil && time.Now().Before(stored.ExpiresAt)
	if !valid || subtle.ConstantTimeCompare([]byte(hash(tidy(code))), []byte(stored.Hash)) != 1 {
		p.guesses.Allow()
		return daemon.Fail(daemon.CodeBadCode, "That pair code is wrong, used or expired. Run `agentd paircode` for a new one.", "配对码错误、已使用或已过期。请运行 `agentd paircode` 获取新的配对码。")
	}
	return os.Remove(p.path)
}

// tidy undoes what typing adds: lower case, spaces, hyphens and a Chinese keyboard's full-width forms.
func tidy(code string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '-' {
			return -1
		}
		return unicode.ToUpper(r)
	}, width.Fold.String(code))
}
