package config

import (
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"outrigger/shared/weburl"
)

// Set changes the setting that config.json calls key. Text is taken as it is, and anything else as JSON.
func (c *Config) Set(key, value string) error {
	var current map[string]any
	encoded, _ := json.Marshal(c)
	_ = json.Unmarshal(encoded, &current)
	delete(current, "version")
	keys := slices.Sorted(maps.Keys(current))
	index := slices.IndexFunc(keys, func(known string) bool { return strings.EqualFold(known, key) })
	if index < 0 {
		return fmt.Errorf("there is no setting %q; choose from %s", key, strings.Join(keys, ", "))
	}
	key = keys[index]
	var typed any = json.RawMessage(value)
	if _, isText := current[key].(string); isText {
		typed = strings.TrimSpace(value)
	}
	if change, err := json.Marshal(map[string]any{key: typed}); err != nil || json.Unmarshal(change, c) != nil {
		example, _ := json.Marshal(current[key])
		return fmt.Errorf("%q does not fit %s, which is written like %s", value, key, example)
	}
	return nil
}

// ParsePublicKey reads updatePublicKey.
func ParsePublicKey(text string) (ed25519.PublicKey, error) {
	key, err := base64.StdEncoding.DecodeString(text)
	if err != nil || len(key) != ed25519.PublicKeySize {
		return nil, errors.New("updatePublicKey must be an Ed25519 public key: 44 characters of base64")
	}
	return key, nil
}

func (c Config) checkRelease() error {
	if _, ok := weburl.Parse(c.UpdateURL); c.UpdateURL != "" && !ok {
		return errors.New("updateUrl must start with https:// or http://")
	}
	if c.UpdatePublicKey == "" {
		return nil
	}
	_, err := ParsePublicKey(c.UpdatePublicKey)
	return err
}
