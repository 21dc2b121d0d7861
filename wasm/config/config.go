// Package config keeps what outlasts a chat: the settings, the sign-ins and the "always" grants.
package config

import (
	"slices"
	"sync"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/wasm/hiding"
	"outrigger/wasm/policy"
	"outrigger/wasm/signin"
	"outrigger/wasm/store"
)

const (
	settingsKey   = "settings"
	grantsKey     = "grants"
	grantsVersion = 1
)

// Grant is a need that the user allowed for all chats.
type Grant struct {
	Need events.Need `json:"need"`
	At   int64       `json:"at"`
}

type storedGrants struct {
	Version int     `json:"version"`
	List    []Grant `json:"list"`
}

// Config is safe for concurrent use. What it returns must not be changed.
type Config struct {
	// Saved, if set, is called after each change to the settings, in a goroutine of its own.
	Saved func()

	store Storage
	mu    sync.Mutex
	// own are the user's settings as they are stored, and locks what is laid over them to make those that count.
	own, settings settings.Settings
	locks         settings.Locks
	grants        []Grant
	signIns       signin.List
	sealed        sealedState
	// hider is made on first use, and codes are the one-time codes that it hides too.
	hider hiding.Hider
	codes []string
}

// Load reads the configuration. A setting that was never stored has its default.
func Load(s Storage) (*Config, error) {
	c := &Config{store: s, own: settings.Default()}
	if err := store.Load(s, settingsKey, settings.Version, &c.own); err != nil {
		return nil, err
	}
	c.own.Upgrade()
	var grants storedGrants
	if err := store.Load(s, grantsKey, grantsVersion, &grants); err != nil {
		return nil, err
	}
	c.grants = grants.List
	if err := c.loadSecrets(); err != nil {
		return nil, err
	}
	c.adopt(c.own)
	return c, nil
}

// Lock lays a policy over the settings, in place of the last.
func (c *Config) Lock(locks settings.Locks) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.locks = locks
	c.adopt(c.own)
}

func (c *Config) adopt(own settings.Settings) {
	c.own, c.settings = own, policy.Apply(c.locks, own)
	if c.settings.Lost = c.sealed.lost(own); c.Saved != nil {
		go c.Saved()
	}
}

// Own returns the user's settings, with no policy laid over them.
func (c *Config) Own() settings.Settings {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.own
}

// Settings returns the settings that count.
func (c *Config) Settings() settings.Settings {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.settings
}

// Save checks the settings and stores them, or changes nothing.
func (c *Config) Save(next settings.Settings) error {
	return c.Change(func(current *settings.Settings) { *current = next })
}

// Change saves what change makes of a shallow copy of the settings, with no other save in between.
// What is locked stays as it was.
func (c *Config) Change(change func(*settings.Settings)) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	next := c.settings
	change(&next)
	next, err := checked(policy.Lift(c.locks, c.own, next))
	if err != nil {
		return err
	}
	return c.write(next, c.signIns)
}

// Rehearse returns what saving next would store, or what is wrong with it.
func (c *Config) Rehearse(next settings.Settings) (settings.Settings, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return checked(policy.Lift(c.locks, c.own, next))
}

// Grants returns the grants, oldest first.
func (c *Config) Grants() []Grant {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.grants
}

// Always returns the grants as a set.
func (c *Config) Always() map[events.Need]bool {
	always := map[events.Need]bool{}
	for _, grant := range c.Grants() {
		always[grant.Need] = true
	}
	return always
}

// Grant remembers those of the needs that can last.
func (c *Config) Grant(needs []events.Need, now time.Time) error {
	return c.changeGrants(func(grants []Grant) []Grant {
		for _, need := range needs {
			if need.Lasting() {
				grants = append(without(grants, need), Grant{need, now.UnixMilli()})
			}
		}
		return grants
	})
}

// Revoke forgets a grant, for chats under way too.
func (c *Config) Revoke(need events.Need) error {
	return c.changeGrants(func(grants []Grant) []Grant { return without(grants, need) })
}

func without(grants []Grant, need events.Need) []Grant {
	return slices.DeleteFunc(grants, func(grant Grant) bool { return grant.Need == need })
}

func (c *Config) changeGrants(change func([]Grant) []Grant) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	next := change(slices.Clone(c.grants))
	if err := c.store.Commit(store.JSON(grantsKey, storedGrants{grantsVersion, next})); err != nil {
		return store.Unwritable(err)
	}
	c.grants = next
	return nil
}
