package server

import (
	"encoding/json"

	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/policy"
	"outrigger/wasm/transfer"
)

// changesTo returns what saving a file's settings would store, and how that differs. What a policy locks does not.
func (s *Server) changesTo(merged settings.Settings) (settings.Settings, []wire.SettingChange, error) {
	next, err := s.engine.Config.Rehearse(merged)
	if err != nil {
		return next, nil, transfer.Refusal(i18n.AsProblem(err).Message, nil)
	}
	return next, transfer.Changes(s.engine.Config.Own(), next), nil
}

// compareSettings reads them as the core will at its start after the restore: with defaults, and unchecked.
func (s *Server) compareSettings(stored wire.StoredSettings) ([]wire.SettingChange, error) {
	next, own := settings.Default(), s.engine.Config.Own()
	if err := json.Unmarshal(stored.Settings, &next); err != nil {
		return nil, err
	}
	next.Upgrade()
	return transfer.Replacement(own, policy.Lift(s.engine.Config.Settings().Locks, own, next)), nil
}

func (s *Server) importSettings(choice wire.SettingsChoice) (done wire.SettingsImport, err error) {
	contents, err := s.readImport(choice.File, func(transfer.Chat, int) error { return nil })
	if err != nil {
		return done, err
	}
	if contents.Settings == nil {
		return done, transfer.Refusal(i18n.T("This file holds no settings.", "此文件中没有设置。"), nil)
	}
	next, changes, err := s.changesTo(*contents.Settings)
	if err != nil {
		return done, err
	}
	err = s.changeSettings(func(current *settings.Settings) {
		done.Before = *current
		*current, done.Changed = transfer.Apply(*current, next, changes, choice.Changes)
	})
	done.After = s.engine.Config.Settings()
	return done, err
}

func (s *Server) undoImport(done wire.SettingsImport) (undone wire.ImportUndone, err error) {
	err = s.changeSettings(func(current *settings.Settings) { *current, undone.Kept = transfer.Undo(*current, done) })
	return undone, err
}
