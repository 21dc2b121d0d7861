// Package auth issues pair codes and tokens. Both live in the data folder as hashes, where the daemon and the
// command line share them.
package auth

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"outrigger/agentd/atomicfile"
	"outrigger/shared/daemon"
)

const (
	format   = 1
	idLength = 12
)

// Tokens keeps each token in a file named by its hash, so issuing and revoking need no lock.
type Tokens struct{ dir string }

type storedToken struct {
	Version int `json:"version"`
	daemon.TokenInfo
}

func NewTokens(home string) Tokens { return Tokens{filepath.Join(home, "tokens")} }

// RefuseNewer fails if a token would not be recognised because a later agentd issued it.
func (t Tokens) RefuseNewer() error { return atomicfile.RefuseNewer(t.dir, "*.json", format) }

func hash(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// Issue makes a token with the name and kind in info. The token itself is not stored.
func (t Tokens) Issue(info daemon.TokenInfo) (token, id string, err error) {
	token = "otr_" + rand.Text() + rand.Text()
	info.ID, info.CreatedAt = hash(token)[:idLength], time.Now().UnixMilli()
	return token, info.ID, atomicfile.WriteJSON(filepath.Join(t.dir, hash(token)+".json"), storedToken{format, info})
}

// Find looks up a token that a caller presents.
func (t Tokens) Find(token string) (daemon.TokenInfo, bool) { return t.read(hash(token) + ".json") }

func (t Tokens) read(name string) (daemon.TokenInfo, bool) {
	var stored storedToken
	err := atomicfile.ReadJSON(filepath.Join(t.dir, name), format, &stored)
	return stored.TokenInfo, err == nil
}

// List returns the tokens, oldest first.
func (t Tokens) List() []daemon.TokenInfo {
	files, _ := os.ReadDir(t.dir)
	list := []daemon.TokenInfo{}
	for _, file := range files {
		if info, ok := t.read(file.Name()); ok && !atomicfile.IsDraft(file.Name()) {
			list = append(list, info)
		}
	}
	slices.SortFunc(list, func(a, b daemon.TokenInfo) int { return cmp.Compare(a.CreatedAt, b.CreatedAt) })
	return list
}

// Has reports whether the token with that ID still holds.
func (t Tokens) Has(id string) bool {
	files, _ := os.ReadDir(t.dir)
	return len(id) == idLength && slices.ContainsFunc(files, func(file os.DirEntry) bool { return strings.HasPrefix(file.Name(), id) })
}

func (t Tokens) Revoke(id string) error {
	files, _ := os.ReadDir(t.dir)
	for _, file := range files {
		if len(id) == idLength && strings.HasPrefix(file.Name(), id) {
			return os.Remove(filepath.Join(t.dir, file.Name()))
		}
	}
	return daemon.Fail(daemon.CodeNotFound, "No token has the ID %q. `agentd tokens` lists them.", "没有 ID 为 %q 的令牌。可用 `agentd tokens` 查看列表。", id)
}
