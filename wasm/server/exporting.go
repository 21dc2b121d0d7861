package server

import (
	"encoding/json"
	"fmt"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/hiding"
	"outrigger/wasm/journal"
	"outrigger/wasm/transfer"
	"outrigger/wasm/view"
)

// headerBytes is room for what a file holds beside its chats.
const headerBytes = 1 << 10

func (s *Server) serveTransfer(m *wire.Methods) {
	m.ExportChats = query(s.exportChats)
	m.ExportSettings = query(func(wire.None) (events.File, error) {
		data, err := transfer.WriteSettings(s.engine.Config.Own(), time.Now())
		return s.writeExport("settings", data, err)
	})
	m.WithoutPasswords = query(s.withoutPasswords)
	m.ImportFile = fromPage(s.importFile)
	m.ImportSettings = query(s.importSettings)
	m.UndoImport = query(s.undoImport)
	m.CompareSettings = query(s.compareSettings)
}

func (s *Server) writeExport(kind string, data []byte, err error) (events.File, error) {
	if err != nil {
		return events.File{}, err
	}
	return s.files.WriteFile(fmt.Sprintf("outrigger-%s-%s.json", kind, time.Now().Format(time.DateOnly)), "application/json", data)
}

func (s *Server) exportChats(chosen wire.ChatIDs) (events.File, error) {
	var chats []json.RawMessage
	size, total := headerBytes, 0
	for _, id := range chosen.Chats {
		stored, err := journal.Open(s.engine.Store, id)
		if err != nil {
			return events.File{}, err
		}
		if !stored.Exists() {
			continue
		}
		encoded, err := json.Marshal(transfer.Chat{ID: id, Events: s.engine.Exportable(stored.State)})
		if err != nil {
			return events.File{}, err
		}
		if size, total = size+len(encoded)+1, total+len(stored.Events); size > wire.MaxImportBytes || total > transfer.MaxEvents {
			return events.File{}, i18n.Fail("export_too_large",
				"These chats exceed the %d MB or %d events that can be imported again. Export fewer at a time, or make a backup in settings.",
				"这些对话超过了可再次导入的 %d MB 或 %d 个事件的上限，请分批导出，或在设置中备份。", wire.MaxImportBytes>>20, transfer.MaxEvents)
		}
		chats = append(chats, encoded)
	}
	data, err := transfer.WriteChats(chats, time.Now())
	return s.writeExport("chats", data, err)
}

// passwordsOf has none for a chat that is gone.
func (s *Server) passwordsOf(id string) (passwords hiding.Hider, err error) {
	if _, known := s.info(id); known {
		err = s.engine.Inspect(id, func(state *chat.State) { passwords = s.engine.Passwords(state) })
	}
	return passwords, err
}

func (s *Server) withoutPasswords(excerpt wire.Excerpt) (wire.Excerpt, error) {
	passwords, err := s.passwordsOf(excerpt.Chat)
	for i, text := range excerpt.Texts {
		excerpt.Texts[i] = passwords.Hide(text)
	}
	if excerpt.Item != nil && len(passwords) > 0 {
		// Markup can split a password, so the HTML is made anew from the masked text.
		excerpt.Item = &view.Rendered(wire.ChatUpdate{Items: []wire.Item{hiding.Hidden(passwords, *excerpt.Item)}}, true).Items[0]
	}
	return excerpt, err
}
