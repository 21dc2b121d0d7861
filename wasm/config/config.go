// Package config keeps what outlasts a chat: the settings and the "always" grants.
package config

import (
	"slices"
	"sync"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/settings"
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

	store    store.Store
	mu       sync.Mutex
	settings settings.Settings
	grants   []Grant
}

// Load reads the configuration. A setting that was never stored has its default.
func Load(s store.Store) (*Config, error) {
	c := &Config{store: s, settings: settings.Default()}
	if err := store.Load(s, settingsKey, &c.settings); err != nil {
		return nil, err
	}
	var grants storedGrants
	if err := store.Load(s, grantsKey, &grants); err != nil {
		return nil, err
	}
	c.grants = grants.List
	return c, nil
}

// Settings returns the current settings.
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
func (c *Config) Change(change func(*settings.Settings)) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	next := c.settings
	change(&next)
	next, err := checked(next)
	if err != nil {
		return err
	}
	if err := c.store.Commit(store.JSON(settingsKey, next)); err != nil {
		return store.Unwritable(err)
	}
	if c.settings = next; c.Saved != nil {
		go c.Saved()
	}
	return nil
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
