package app

import (
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/hiding"
	"outrigger/wasm/mask"
	"outrigger/wasm/origins"
	"outrigger/wasm/passwords"
)

// Passwords returns a hider for what a chat typed into password fields.
func (e *Engine) Passwords(state *chat.State) hiding.Hider {
	var table origins.Table
	return passwords.In(state, func(typed string) string {
		if !mask.Holds(typed) {
			return typed
		}
		return table.Vault(e.Guard.Masker(), state).Restore(typed)
	})
}

// Exportable returns a chat's events as they may leave the browser: with no password that was typed.
func (e *Engine) Exportable(state *chat.State) []events.Event {
	return passwords.Without(e.Passwords(state), state.Events)
}

func (e *Engine) secretsWith(typed map[string][]string) passwords.Profile {
	return passwords.OfProfile(typed, e.Config.SignIns(), e.Config.Keys())
}

// FindPasswords tells a backup which records to bring to HideInCopies. The rest do not pass through the core.
func (e *Engine) FindPasswords(chosen wire.ChatIDs) (wire.Passwords, error) {
	typed := map[string][]string{}
	for _, id := range chosen.Chats {
		if err := e.Inspect(id, func(state *chat.State) { typed[id] = e.Passwords(state).Secrets() }); err != nil {
			return wire.Passwords{}, err
		}
	}
	return wire.Passwords{ByChat: typed, Clues: e.secretsWith(typed).Clues()}, nil
}

// HideInCopies returns the JSON of each record with the secrets masked.
func (e *Engine) HideInCopies(copies wire.Copies) (hidden []string, err error) {
	secrets := e.secretsWith(copies.ByChat)
	hidden = make([]string, len(copies.Records))
	for i, record := range copies.Records {
		if hidden[i], err = secrets.Hide(record.Key, record.JSON); err != nil {
			return nil, err
		}
	}
	return hidden, nil
}
