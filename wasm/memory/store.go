package memory

import (
	"encoding/json"
	"slices"
	"sync"
	"time"

	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/wasm/config"
	"outrigger/wasm/daemon"
	"outrigger/wasm/workspace"
)

const (
	fileName = "memory.json"
	format   = "outrigger-memory"
	version  = 1
)

var (
	problemNewer = invalid("A newer Outrigger wrote this memory. Update the extension.", "这些记忆由更新版本的 Outrigger 写入，请升级扩展。")
	problemFull  = invalid("Memory holds at most %d entries and %d MB, with its archive. Delete some in settings.",
		"记忆（含归档）最多 %d 条、%d MB。请在设置中删除一些。", maxEntries, api.MaxMemoryBytes>>20)
)

// file is the stored format, and the exported one.
type file struct {
	Format  string          `json:"format"`
	Version int             `json:"version"`
	Entries []events.Memory `json:"entries"`
}

// Store is the memory file, in a folder that no file tool reaches.
type Store struct {
	Files  *workspace.InBrowser
	Config *config.Config
	// Changed, if set, is called after each write.
	Changed func()

	mu     sync.Mutex
	loaded *file
}

func (s *Store) kept() workspace.Kept { return s.Files.Kept("memory") }

// Read returns a copy of the memories.
func (s *Store) Read() (*Book, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.read()
}

func (s *Store) read() (*Book, error) {
	if s.loaded == nil {
		var stored file
		switch data, err := s.kept().Read(fileName); {
		case daemon.Is(err, api.CodeNotFound):
		case err != nil:
			return nil, err
		default:
			if err := json.Unmarshal(data, &stored); stored.Version > version {
				return nil, problemNewer
			} else if err != nil {
				return nil, err
			}
		}
		s.loaded = &stored
	}
	return &Book{Entries: slices.Clone(s.loaded.Entries), Limits: s.Config.Settings().Memory, Now: time.Now()}, nil
}

// Change stores what change does to the book, all or nothing. announce, if set, is told first, and can prevent it.
func (s *Store) Change(change func(*Book) error, announce func([]events.MemoryChange) error) ([]events.MemoryChange, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	book, err := s.read()
	if err == nil {
		err = change(book)
	}
	if err != nil {
		return nil, err
	}
	changes := book.changesSince(s.loaded.Entries)
	if changes == nil {
		return nil, nil
	}
	data := book.Export()
	if len(book.Entries) > maxEntries || len(data) > api.MaxMemoryBytes {
		return nil, problemFull
	}
	if announce != nil {
		if err := announce(changes); err != nil {
			return nil, err
		}
	}
	if err := s.kept().Write(fileName, data); err != nil {
		return nil, err
	}
	if s.loaded = (&file{Entries: book.Entries}); s.Changed != nil {
		s.Changed()
	}
	return changes, nil
}

// Export returns the book as a file that Import reads.
func (b *Book) Export() []byte {
	data, _ := json.MarshalIndent(file{format, version, append([]events.Memory{}, b.Entries...)}, "", " ") // plain data
	return data
}
