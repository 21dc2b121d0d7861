package config

import (
	"bytes"
	"cmp"
	"encoding/json"
	"log"
	"maps"
	"slices"

	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/shared/settings"
	"outrigger/wasm/signin"
	"outrigger/wasm/store"
)

const (
	secretsKey     = "secrets"
	secretsVersion = 1
	managedSlot    = "managed"
)

// Storage is a store, with a key that encrypts but cannot be read.
type Storage interface {
	store.Store
	// Seal makes a key if there is none that works, and returns only once that is on disk.
	Seal(plain []byte) ([]byte, error)
	Unseal(sealed []byte) ([]byte, error)
}

var problemLost = i18n.FailInSettings("secrets_lost",
	"Your saved API keys, pairings and sign-ins cannot be decrypted, as this browser's key for them is missing or damaged. Restart the browser; if that does not help, enter them again in settings. Your chats are safe.",
	"无法解密已保存的 API 密钥、配对和登录信息：此浏览器中用于解密的密钥已丢失或损坏。请重启浏览器；如仍无效，请在设置中重新输入。对话不受影响。")

// sealedRecord is how the secrets are stored, beside settings that have none.
type sealedRecord struct {
	Version int `json:"version"`
	// Slots say what has to be entered again if Sealed cannot be opened.
	Slots  []string `json:"slots"`
	Sealed []byte   `json:"sealed"`
}

// secretSet is what is sealed.
type secretSet struct {
	Keys    map[string]string `json:"keys,omitempty"`
	SignIns signin.List       `json:"signIns,omitempty"`
}

func (s secretSet) isEmpty() bool { return len(s.Keys)+len(s.SignIns) == 0 }

type sealedState struct {
	// plain is what the stored record holds, and unopened that record while it cannot be opened.
	plain    []byte
	unopened *sealedRecord
}

// A key stays with its address: changing the stored settings must not send it elsewhere.
func slotOf(provider settings.Provider) string {
	return "provider " + provider.ID + " " + provider.BaseURL
}

// WithoutSecrets returns a copy of the settings with every key and token left blank.
func WithoutSecrets(s settings.Settings) settings.Settings {
	return withSecrets(s, func(_, _ string) string { return "" })
}

// withSecrets returns a copy of the settings with each secret changed.
func withSecrets(s settings.Settings, change func(slot, secret string) string) settings.Settings {
	s.Providers, s.Daemons, s.ManagedKey = slices.Clone(s.Providers), slices.Clone(s.Daemons), change(managedSlot, s.ManagedKey)
	for i, provider := range s.Providers {
		s.Providers[i].APIKey = change(slotOf(provider), provider.APIKey)
	}
	for i, daemon := range s.Daemons {
		s.Daemons[i].Token = change("daemon "+daemon.Address, daemon.Token)
	}
	return s
}

func split(s settings.Settings) (bare settings.Settings, keys map[string]string) {
	keys = map[string]string{}
	return withSecrets(s, func(slot, secret string) string {
		if secret != "" {
			keys[slot] = secret
		}
		return ""
	}), keys
}

// Keys returns the user's API keys and tokens.
func (c *Config) Keys() []string {
	_, keys := split(c.Own())
	return slices.Sorted(maps.Values(keys))
}

func (s sealedState) lost(own settings.Settings) *settings.Lost {
	if s.unopened == nil {
		return nil
	}
	lost := &settings.Lost{Problem: problemLost}
	for _, provider := range own.Providers {
		if slices.Contains(s.unopened.Slots, slotOf(provider)) {
			lost.Providers = append(lost.Providers, provider.ID)
		}
	}
	if slices.Contains(s.unopened.Slots, managedSlot) {
		lost.Providers = append(lost.Providers, settings.ManagedProvider)
	}
	return lost
}

// loadSecrets opens the stored secrets, and seals any that the settings hold in the clear, as those of 0.1.0 do.
func (c *Config) loadSecrets() error {
	var record sealedRecord
	if err := store.Load(c.store, secretsKey, secretsVersion, &record); err != nil {
		return err
	}
	_, inTheClear := split(c.own)
	if record.Sealed != nil {
		c.sealed.unopened = &record
		c.own, c.signIns = c.reopen(c.own, nil)
	}
	if len(inTheClear) > 0 {
		// They stay as they are, and the next start tries again.
		if err := c.write(c.own, c.signIns); err != nil {
			log.Println("the keys could not be encrypted:", err)
		}
	}
	return nil
}

// reopen adds what the unopened record holds, if it opens now.
func (c *Config) reopen(own settings.Settings, signIns signin.List) (settings.Settings, signin.List) {
	if c.sealed.unopened == nil {
		return own, signIns
	}
	var stored secretSet
	plain, err := c.store.Unseal(c.sealed.unopened.Sealed)
	if err != nil || json.Unmarshal(plain, &stored) != nil {
		log.Println("the secrets could not be decrypted:", err)
		return own, signIns
	}
	fill := func(slot, secret string) string { return cmp.Or(secret, stored.Keys[slot]) }
	c.sealed, c.signIns, c.hider = sealedState{plain: plain}, stored.SignIns, nil
	c.adopt(withSecrets(c.own, fill))
	kept := slices.DeleteFunc(slices.Clone(stored.SignIns), func(each signin.SignIn) bool { return signIns.Named(each.Name) != nil })
	return withSecrets(own, fill), append(kept, signIns...)
}

// write stores the settings and the secrets in one commit. Secrets that cannot be opened are kept until there are new ones.
func (c *Config) write(own settings.Settings, signIns signin.List) error {
	own, signIns = c.reopen(own, signIns)
	bare, keys := split(own)
	set, state, records := secretSet{keys, signIns}, c.sealed, []store.Record{store.JSON(settingsKey, bare)}
	switch plain := plainjson.Of(set); {
	case set.isEmpty() && state.plain != nil:
		state, records = sealedState{}, append(records, store.Record{Key: secretsKey})
	case !set.isEmpty() && !bytes.Equal(plain, state.plain):
		sealed, err := c.store.Seal(plain)
		if err != nil {
			return &i18n.Problem{Code: "storage", Detail: err.Error(), Message: i18n.T(
				"The browser could not encrypt this, so it was not saved. Free some disk space or restart the browser, then try again.",
				"浏览器无法加密，因此未保存。请释放磁盘空间或重启浏览器后重试。")}
		}
		state, records = sealedState{plain: plain}, append(records, store.JSON(secretsKey, sealedRecord{secretsVersion, slices.Sorted(maps.Keys(keys)), sealed}))
	}
	if err := c.store.Commit(records...); err != nil {
		return store.Unwritable(err)
	}
	c.sealed, c.signIns, c.hider = state, signIns, nil
	c.adopt(own)
	return nil
}
