package server

import (
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/journal"
	"outrigger/wasm/store"
	"outrigger/wasm/transfer"
	"outrigger/wasm/view"
)

const (
	// A commit takes whole chats, until it has this many records or bytes.
	batchRecords = 5000
	batchBytes   = 2 << 20
	// progressChats is how many are checked between two reports.
	progressChats = 50
	// importGCPercent keeps the heap close to the file's size, which by default it would double.
	importGCPercent = 30
)

func (s *Server) readImport(file events.File, check transfer.Check) (transfer.Contents, error) {
	if file.Size > wire.MaxImportBytes {
		return transfer.Contents{}, transfer.Refusal(i18n.T("This file is over %d MB. Export fewer chats at a time.", "文件超过 %d MB，请分批导出对话。").With(wire.MaxImportBytes>>20), nil)
	}
	data, err := s.files.ReadFile(file.ID)
	if err != nil {
		return transfer.Contents{}, err
	}
	return transfer.Read(data, s.engine.Config.Own(), time.Now(), check)
}

func (s *Server) importFile(page *Page, file events.File) (wire.Imported, error) {
	s.importing.Lock()
	defer s.importing.Unlock()
	defer debug.SetGCPercent(debug.SetGCPercent(importGCPercent))
	checked := 0
	contents, err := s.readImport(file, func(source transfer.Chat, total int) error {
		if checked++; checked%progressChats == 0 {
			page.push(wire.Push{Importing: &wire.ImportProgress{Done: checked, Total: total}})
		}
		return s.checkChat(source)
	})
	imported := wire.Imported{Settings: contents.Settings != nil, Notes: contents.Notes}
	switch {
	case err != nil:
	case imported.Settings:
		_, imported.Changes, err = s.changesTo(*contents.Settings)
	default:
		err = (&chatImport{Server: s, page: page, result: &imported, taken: map[string]bool{}}).run(contents)
	}
	return imported, err
}

// checkChat refuses events that do not add up to a chat, such as a result with no call.
func (s *Server) checkChat(source transfer.Chat) (err error) {
	if source.Converted {
		return nil
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("has events that do not fit together: %v", cause)
		}
	}()
	state := chat.Replay(source.ID, source.Events)
	if !state.Exists() {
		return errors.New("has no messages")
	}
	view.Check(state, s.engine.Catalog)
	return nil
}

// chatImport stores a file's chats a batch at a time. A chat is in one commit, so an import that is cut off leaves only whole ones.
type chatImport struct {
	*Server
	page   *Page
	result *wire.Imported
	// taken are the IDs that this import has given out.
	taken map[string]bool

	infos   []wire.ChatInfo
	records []store.Record
	size    int
	// storing has the outcome of the batch before, if there was one.
	storing chan error
}

func (c *chatImport) run(contents transfer.Contents) error {
	done := 0
	for source := range contents.Chats {
		if err := c.take(source); err != nil {
			return errors.Join(err, c.await())
		}
		if done++; done%progressChats == 0 {
			c.page.push(wire.Push{Importing: &wire.ImportProgress{Storing: true, Done: done, Total: contents.Count}})
		}
		if len(c.records) >= batchRecords || c.size >= batchBytes {
			if err := c.flush(); err != nil {
				return err
			}
			// The worker has one thread. This lets it hand the batch to the browser, which stores it while the next is made.
			time.Sleep(time.Millisecond)
		}
	}
	if err := c.flush(); err != nil {
		return err
	}
	return c.await()
}

func (c *chatImport) await() error {
	storing := c.storing
	if c.storing = nil; storing == nil {
		return nil
	}
	return <-storing
}

func (c *chatImport) flush() error {
	if err := c.await(); err != nil {
		return err
	}
	infos, records, storing := append([]wire.ChatInfo{}, c.infos...), c.records, make(chan error, 1)
	c.infos, c.records, c.size, c.storing = nil, nil, 0, storing
	go func() { storing <- c.add(infos, records) }()
	return nil
}

// take adds a chat under its own ID. If the chat of that ID here lacks some of its messages, both are kept.
func (c *chatImport) take(source transfer.Chat) error {
	id := source.ID
	if journal.CheckID(id) != nil {
		id = transfer.IDOf(id)
	}
	for beside := false; ; beside = true {
		_, known := c.info(id)
		if !known && !c.taken[id] {
			c.copy(id, source, beside)
			return nil
		}
		if whole, err := c.reunite(id, source); whole || err != nil {
			return err
		}
		source.ID = id
		id = source.BesideID()
	}
}

// reunite reports whether the chat of that ID has all of source's messages, and counts what it took from it.
func (c *chatImport) reunite(id string, source transfer.Chat) (whole bool, err error) {
	if info, _ := c.info(id); source.Converted && info.Shelf != events.Deleted {
		c.result.Known++
		return true, nil
	}
	// The file holds the chat twice, and the first may not be stored yet.
	if c.taken[id] {
		if err := errors.Join(c.flush(), c.await()); err != nil {
			return false, err
		}
	}
	filing, whole, err := c.engine.Reunite(id, source)
	if whole {
		c.result.Known++
	}
	for _, event := range filing {
		switch {
		case event.Titled != nil:
			c.result.Renamed++
		case event.Pinned != nil:
			c.result.Bookmarks++
		default:
			c.result.Restored++
		}
	}
	return whole, err
}

func (c *chatImport) copy(id string, source transfer.Chat, beside bool) {
	var filing []events.Event
	if source.Archived() {
		filing = []events.Event{{Shelved: &events.Shelved{Shelf: events.Archived}}}
		c.result.Archived++
	}
	if beside {
		c.result.Beside++
	}
	state, records := journal.Copy(id, source.Events, events.Copied{Imported: true}, filing...)
	records = append(records, c.tailOf(state)...)
	for _, record := range records {
		c.size += len(record.Value)
	}
	c.taken[id], c.result.Chats = true, append(c.result.Chats, id)
	c.infos, c.records = append(c.infos, state.Info()), append(c.records, records...)
}
