// Package accounts keeps the gateway's users, their groups and limits, and their tokens.
package accounts

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"outrigger/gateway/database"
	"outrigger/shared/gateway"
)

// The limits of a new user.
const (
	DefaultRequestsPerMinute = 120
	DefaultTokensPerDay      = 5_000_000
)

type Accounts struct{ DB *pgxpool.Pool }

type User struct {
	Name              string
	Groups            []string
	RequestsPerMinute int64
	TokensPerDay      int64
	TokensToday       int64
}

// Changes leaves alone what is nil.
type Changes struct {
	Groups                          []string
	RequestsPerMinute, TokensPerDay *int64
}

// Caller is who presented a token.
type Caller struct {
	User, TokenID string
	Groups        []string
	// RulesVersion comes along to spare each request a query.
	RulesVersion int64
}

type Token struct {
	ID, User         string
	Issued           time.Time
	Expires, Revoked *time.Time
}

// A user's name travels in a header.
var userName = regexp.MustCompile(`^[a-z0-9][a-z0-9._@-]{0,99}$`)

// Name makes the name of a user or group regular: letter case does not count.
func Name(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// Groups makes a list of groups regular.
func Groups(names []string) []string {
	groups := []string{}
	for _, name := range names {
		if name = Name(name); name != "" && !slices.Contains(groups, name) {
			groups = append(groups, name)
		}
	}
	return groups
}

func noUser(name string) error {
	return fmt.Errorf("there is no user %q; `gateway user list` names them, and `gateway user set` adds one", name)
}

// Set adds a user or changes one.
func (a Accounts) Set(ctx context.Context, name string, changes Changes) error {
	if !userName.MatchString(Name(name)) {
		return fmt.Errorf("%q cannot be a user's name; use up to 100 ASCII letters, digits and . _ @ -", name)
	}
	if changes.Groups != nil {
		changes.Groups = Groups(changes.Groups)
	}
	_, err := a.DB.Exec(ctx, `
		INSERT INTO users VALUES ($1, coalesce($2::text[], '{}'), coalesce($3::int, $5), coalesce($4::bigint, $6))
		ON CONFLICT (name) DO UPDATE SET groups = coalesce($2, users.groups),
			requests_per_minute = coalesce($3, users.requests_per_minute), tokens_per_day = coalesce($4, users.tokens_per_day)`,
		Name(name), changes.Groups, changes.RequestsPerMinute, changes.TokensPerDay, DefaultRequestsPerMinute, DefaultTokensPerDay)
	return err
}

// Remove ends a user's tokens too. The audit record stays.
func (a Accounts) Remove(ctx context.Context, name string) error {
	return database.Change(ctx, a.DB, noUser(name), `DELETE FROM users WHERE name = $1`, Name(name))
}

func (a Accounts) Users(ctx context.Context) ([]User, error) {
	return database.List[User](ctx, a.DB, `
		SELECT name, groups, requests_per_minute, tokens_per_day, coalesce(tokens, 0)
		FROM users LEFT JOIN usage ON user_name = name AND day = current_date ORDER BY name`)
}

func hash(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

// Issue makes a token that lasts that many days, or with 0 until it is revoked. Only its hash is stored.
func (a Accounts) Issue(ctx context.Context, user string, days int) (token, id string, err error) {
	token = gateway.TokenPrefix + Name(user) + "_" + rand.Text() + rand.Text()
	id = hex.EncodeToString(hash(token)[:6])
	return token, id, database.Change(ctx, a.DB, noUser(user), `
		INSERT INTO tokens (id, hash, user_name, expires)
		SELECT $1, $2, name, now() + nullif($4::int, 0) * interval '1 day' FROM users WHERE name = $3`, id, hash(token), Name(user), days)
}

func (a Accounts) Revoke(ctx context.Context, id string) error {
	return database.Change(ctx, a.DB, fmt.Errorf("no token has the ID %q; `gateway token list` gives the IDs", id),
		`UPDATE tokens SET revoked = coalesce(revoked, now()) WHERE id = $1`, id)
}

func (a Accounts) Tokens(ctx context.Context) ([]Token, error) {
	return database.List[Token](ctx, a.DB, `SELECT id, user_name, issued, expires, revoked FROM tokens ORDER BY user_name, issued`)
}

// Identify asks the database each time, so a revocation holds at once on every replica.
func (a Accounts) Identify(ctx context.Context, token string) (caller Caller, err error) {
	err = a.DB.QueryRow(ctx, `
		SELECT name, id, groups, (SELECT version FROM rules_version) FROM tokens JOIN users ON name = user_name
		WHERE hash = $1 AND revoked IS NULL AND (expires IS NULL OR expires > now())`, hash(token)).
		Scan(&caller.User, &caller.TokenID, &caller.Groups, &caller.RulesVersion)
	if errors.Is(err, pgx.ErrNoRows) {
		err = gateway.Fail(gateway.CodeBadToken,
			"The gateway does not accept this token: it is incomplete, expired or revoked. Ask your administrator for a new one, and enter it in settings.",
			"网关不接受此令牌：令牌不完整、已过期或已被吊销。请向管理员申请新令牌，并在设置中填写。")
	}
	return caller, err
}
