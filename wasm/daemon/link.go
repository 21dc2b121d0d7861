package daemon

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	api "outrigger/shared/daemon"
	"outrigger/shared/settings"
	"outrigger/wasm/config"
	"outrigger/wasm/http"
)

const tokenName = "Outrigger extension"

var (
	problemNotPaired = api.Fail("not_paired", "That agentd is not paired. Pair it in settings.", "该 agentd 尚未配对，请在设置中配对。")
	problemNoCode    = api.Fail(api.CodeBadCode, "Enter the code that “agentd paircode” prints.", "请输入“agentd paircode”显示的配对码。")
	problemForbidden = api.Fail("no_agentd", "Your organisation has switched agentd off.", "你所在的组织已停用 agentd。")
	problemNewer     = api.Fail("daemon_newer", "This agentd is newer than the extension. Update Outrigger.", "此 agentd 比扩展更新，请升级 Outrigger。")
)

// Link holds the paired daemons. It is the only maker of a Client, so nothing is sent to any other address.
type Link struct {
	Config      *config.Config
	HTTP        *http.Client
	ExtensionID string
	// Changed, if set, is called after the link has changed the settings.
	Changed func()
	Agents  Roster
}

// Client returns the client of a paired daemon.
func (l *Link) Client(address string) (*Client, error) {
	paired, _ := l.Config.Settings().Daemon(address)
	if paired.Token == "" {
		return nil, problemNotPaired
	}
	return &Client{paired, l.HTTP}, nil
}

// Active returns the client of the daemon in use, or nil if files stay in the browser.
func (l *Link) Active() *Client {
	client, _ := l.Client(l.Config.Settings().ActiveDaemon) // no daemon has the empty address
	return client
}

// Pair trades a code for a token, and makes the daemon the active one.
func (l *Link) Pair(ctx context.Context, address, code, name string) error {
	if l.Config.Settings().Locks.NoAgentd {
		return problemForbidden
	}
	paired, err := config.CheckDaemon(settings.Daemon{Address: address, Name: name, PairedAt: time.Now().UnixMilli()})
	if err != nil {
		return err
	}
	if strings.TrimSpace(code) == "" {
		return problemNoCode
	}
	client := &Client{paired, l.HTTP}
	ctx, cancel := client.Briefly(ctx)
	defer cancel()
	if _, err := client.status(ctx); err != nil {
		return err
	}
	granted, err := Call(ctx, client, api.Pair, api.PairRequest{Code: code, ExtensionID: l.ExtensionID, Name: tokenName})
	if err != nil {
		return err
	}
	client.Token = granted.Token
	// The code is spent, so the token is kept even if this fails.
	detail, _ := Call(ctx, client, api.StatusDetail, api.None{})
	earlier, _ := l.Config.Settings().Daemon(client.Address)
	client.Name = cmp.Or(client.Name, earlier.Name, detail.Hostname, client.Address)
	if earlier.Token != "" {
		_ = (&Client{earlier, l.HTTP}).revokeOwn(ctx) // most often it is being replaced because it no longer works
	}
	return l.change(func(s *settings.Settings) {
		s.Daemons, s.ActiveDaemon = append(without(s.Daemons, client.Address), client.Daemon), client.Address
	})
}

// Switch makes a daemon the active one. The empty address goes back to the browser's own files.
func (l *Link) Switch(address string) error {
	if _, err := l.Client(address); err != nil && address != "" {
		return err
	}
	return l.change(func(s *settings.Settings) { s.ActiveDaemon = address })
}

// Unpair revokes the token and forgets the daemon. With force, it forgets one that it could not tell.
func (l *Link) Unpair(ctx context.Context, address string, force bool) error {
	if client, unpaired := l.Client(address); unpaired == nil {
		if err := client.revokeOwn(ctx); err != nil && !force && !Is(err, api.CodeBadToken) {
			return err
		}
	}
	return l.change(func(s *settings.Settings) { s.Daemons = without(s.Daemons, address) })
}

func without(daemons []settings.Daemon, address string) []settings.Daemon {
	return slices.DeleteFunc(slices.Clone(daemons), func(each settings.Daemon) bool { return each.Address == address })
}

func (l *Link) change(change func(*settings.Settings)) error {
	err := l.Config.Change(change)
	if err == nil && l.Changed != nil {
		l.Changed()
	}
	return err
}

// Describe succeeds only if the daemon answers now and takes the token, which is what "connected" means.
func (c *Client) Describe(ctx context.Context) (api.DetailReply, error) {
	ctx, cancel := c.Briefly(ctx)
	defer cancel()
	if _, err := c.status(ctx); err != nil {
		return api.DetailReply{}, err
	}
	return Call(ctx, c, api.StatusDetail, api.None{})
}

// status asks, without the token, whether an agentd that this build can speak to is there.
func (c *Client) status(ctx context.Context) (api.StatusReply, error) {
	status, err := Call(ctx, &Client{settings.Daemon{Address: c.Address}, c.http}, api.Status, api.None{})
	switch {
	case err != nil:
	case status.Protocol == 0:
		err = problemNotAgentd
	case status.Protocol > api.Protocol:
		err = problemNewer
	}
	return status, err
}

func (c *Client) revokeOwn(ctx context.Context) error {
	ctx, cancel := c.Briefly(ctx)
	defer cancel()
	tokens, err := Call(ctx, c, api.ListTokens, api.None{})
	if err == nil {
		_, err = Call(ctx, c, api.RevokeToken, api.RevokeRequest{ID: tokens.Current})
	}
	return err
}
