package server

import (
	"fmt"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/journal"
	"outrigger/wasm/store"
	"outrigger/wasm/transfer"
	"outrigger/wasm/view"
)

func (s *Server) writeExport(kind string, data []byte, err error) (events.File, error) {
	if err != nil {
		return events.File{}, err
	}
	return s.files.WriteFile(fmt.Sprintf("outrigger-%s-%s.json", kind, time.Now().Format(time.DateOnly)), "application/json", data)
}

func (s *Server) exportChats(chosen wire.ChatIDs) (events.File, error) {
	var chats []transfer.Chat
	total := 0
	for _, id := range chosen.Chats {
		stored, err := journal.Open(s.engine.Store, id)
		if err != nil {
			return events.File{}, err
		}
		if stored.Exists() {
			chats, total = append(chats, transfer.Chat{ID: id, Events: s.engine.Exportable(stored.State)}), total+len(stored.Events)
		}
	}
	data, err := transfer.WriteChats(chats, time.Now())
	if len(data) > wire.MaxImportBytes || total > transfer.MaxEvents {
		err = &i18n.Problem{Code: "export_too_large", Message: i18n.T(
			"These chats exceed the %d MB or %d events that can be imported again. Export fewer at a time.",
			"这些对话超过了可再次导入的 %d MB 或 %d 个事件的上限，请分批导出。").With(wire.MaxImportBytes>>20, transfer.MaxEvents)}
	}
	return s.writeExport("chats", data, err)
}

func (s *Server) exportSettings(options wire.SettingsExport) (events.File, error) {
	data, err := transfer.WriteSettings(s.engine.Config.Own(), options.WithSecrets, time.Now())
	return s.writeExport("settings", data, err)
}

func (s *Server) importFile(file events.File) (wire.Imported, error) {
	if file.Size > wire.MaxImportBytes {
		return wire.Imported{}, transfer.Refusal(i18n.T("This file is over %d MB. Export fewer chats at a time.", "文件超过 %d MB，请分批导出对话。").With(wire.MaxImportBytes>>20), nil)
	}
	data, err := s.files.ReadFile(file.ID)
	if err != nil {
		return wire.Imported{}, err
	}
	contents, err := transfer.Read(data, s.engine.Config.Settings(), time.Now())
	imported := wire.Imported{Settings: contents.Settings != nil, Notes: contents.Notes}
	switch {
	case err != nil:
	case imported.Settings:
		err = s.changeSettings(func(current *settings.Settings) { *current = *contents.Settings })
	default:
		err = s.importChats(contents.Chats, &imported)
	}
	return imported, err
}

func (s *Server) importChats(chats []transfer.Chat, imported *wire.Imported) error {
	s.importing.Lock()
	defer s.importing.Unlock()
	infos := []wire.ChatInfo{}
	var records []store.Record
	var restore []string
	taken := map[string]bool{}
	for i, source := range chats {
		id, err := s.idFor(source)
		if err != nil {
			return err
		}
		if info, known := s.info(id); known || taken[id] {
			if imported.Known++; info.Shelf == events.Deleted {
				restore = append(restore, id)
			}
			continue
		}
		state, more, err := s.copyChecked(id, source.Events)
		if err != nil {
			return transfer.Damaged(fmt.Errorf("chat %d: %w", i+1, err))
		}
		taken[id], infos, imported.Chats = true, append(infos, state.Info()), append(imported.Chats, id)
		// Only its records are kept, as the worker never gives back memory that it has once taken.
		records, chats[i].Events = append(append(records, more...), s.tailOf(state)...), nil
	}
	if err := s.add(infos, records); err != nil {
		return err
	}
	for _, id := range restore {
		if err := s.engine.Shelve(wire.Shelve{Chat: id, Shelf: events.Listed}); err != nil {
			return err
		}
	}
	return nil
}

// idFor returns a chat's own ID, unless the chat of that ID here lacks the file's last message: then both are kept.
func (s *Server) idFor(source transfer.Chat) (string, error) {
	if usable := journal.CheckID(source.ID) == nil; !usable {
		return transfer.IDOf(source.ID), nil
	}
	if _, known := s.info(source.ID); !known {
		return source.ID, nil
	}
	here, err := journal.Open(s.engine.Store, source.ID)
	if err != nil {
		return "", err
	}
	for _, event := range source.Events {
		if event.Message != nil && here.Messages[event.Message.ID] == nil {
			return transfer.IDOf(fmt.Sprint(source.ID, len(source.Events), event.Message.ID)), nil
		}
	}
	return source.ID, nil
}

// copyChecked refuses events that do not add up to a chat, such as a result with no call.
func (s *Server) copyChecked(id string, source []events.Event) (state *chat.State, records []store.Record, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("its events do not fit together: %v", cause)
		}
	}()
	state, records = journal.Copy(id, source, events.Copied{Imported: true})
	if !state.Exists() {
		return nil, nil, fmt.Errorf("it has no messages")
	}
	view.Check(state, s.engine.Catalog)
	return state, records, nil
}
