package config

import (
	"outrigger/shared/wire"
	"outrigger/wasm/hiding"
	"outrigger/wasm/signin"
)

// maxCodes is how many of the latest one-time codes stay hidden.
const maxCodes = 20

// SignIns returns them with their secrets.
func (c *Config) SignIns() signin.List {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.signIns
}

// SaveSignIn checks a sign-in and stores it, or changes nothing.
func (c *Config) SaveSignIn(draft wire.SignInDraft) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	next, err := c.signIns.With(draft)
	if err != nil {
		return err
	}
	return c.write(c.own, next)
}

// DeleteSignIn forgets one, for runs under way too.
func (c *Config) DeleteSignIn(id string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.write(c.own, c.signIns.Without(id))
}

// HideCode adds a one-time code to what Hider hides, while this worker lives.
func (c *Config) HideCode(code string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.codes, c.hider = append(c.codes[max(len(c.codes)-maxCodes+1, 0):], code), nil
}

// Hider hides the sign-ins' passwords and TOTP secrets.
func (c *Config) Hider() hiding.Hider {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.hider != nil {
		return c.hider
	}
	for _, each := range c.signIns {
		if c.hider = c.hider.With(each.Password); each.TOTP != nil {
			c.hider = c.hider.WithKey(each.TOTP.Secret)
		}
	}
	for _, code := range c.codes {
		c.hider = c.hider.With(code)
	}
	return c.hider
}
