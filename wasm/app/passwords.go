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

// TypedPasswords lists them for a backup, which does not pass through the core.
func (e *Engine) TypedPasswords(ref wire.ChatRef) (found wire.Passwords, err error) {
	err = e.Inspect(ref.Chat, func(state *chat.State) { found.Passwords = e.Passwords(state).Secrets() })
	return found, err
}
