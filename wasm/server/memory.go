package server

import (
	"context"

	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/daemon"
	"outrigger/wasm/memory"
)

var problemNoMemoryFile = api.Fail(api.CodeNotFound,
	"agentd has no memory file from AI Helper. Run “agentd import” first, or import the file itself.",
	"agentd 中没有来自 AI Helper 的记忆文件。请先运行“agentd import”，或直接导入该文件。")

// serveMemory fills in the methods of the Memory screen.
func (s *Server) serveMemory(m *wire.Methods) {
	m.ListMemory = query(func(wire.None) (wire.MemoryList, error) { return s.listMemory() })
	m.SaveMemory = query(func(entry events.Memory) (wire.MemoryOutcome, error) {
		entry.AfterReading = false // the user has made the words their own
		return s.changeMemory(func(book *memory.Book) error { return book.Put(entry) })
	})
	m.DeleteMemory = query(func(ref wire.MemoryRef) (wire.MemoryOutcome, error) {
		return s.changeMemory(func(book *memory.Book) error { book.Delete(ref.ID); return nil })
	})
	m.PreviewCompaction = query(func(wire.None) (wire.MemoryOutcome, error) {
		book, err := s.engine.Memory.Read()
		if err != nil {
			return wire.MemoryOutcome{}, err
		}
		return outcomeOf(book.Compaction()), nil
	})
	m.CompactMemory = query(func(shown wire.MemoryOutcome) (wire.MemoryOutcome, error) {
		return s.changeMemory(func(book *memory.Book) error { return book.CompactAsShown(shown.Changes) })
	})
	m.RevertMemory = command(func(done wire.MemoryOutcome) error {
		_, err := s.changeMemory(func(book *memory.Book) error { return book.Revert(done.Changes) })
		return err
	})
	m.ExportMemory = query(func(wire.None) (events.File, error) {
		book, err := s.engine.Memory.Read()
		if err != nil {
			return events.File{}, err
		}
		return s.writeExport("memory", book.Export(), nil)
	})
	m.ImportMemory = query(s.importMemory)
	m.UndoMemory = command(s.engine.UndoMemory)
}

func (s *Server) listMemory() (wire.MemoryList, error) {
	list := wire.MemoryList{Entries: []events.Memory{}}
	book, err := s.engine.Memory.Read()
	if err != nil {
		return list, err
	}
	for _, entry := range book.Ranked(func(*events.Memory) bool { return true }) {
		list.Entries = append(list.Entries, *entry)
	}
	return list, nil
}

func outcomeOf(changes []events.MemoryChange) wire.MemoryOutcome {
	return wire.MemoryOutcome{MemoryCounts: memory.Count(changes), Changes: changes}
}

func (s *Server) changeMemory(change func(*memory.Book) error) (wire.MemoryOutcome, error) {
	changes, err := s.engine.Memory.Change(change, nil)
	return outcomeOf(changes), err
}

func (s *Server) importMemory(source wire.MemorySource) (wire.MemoryOutcome, error) {
	data, err := s.memoryFile(source.File)
	if err != nil {
		return wire.MemoryOutcome{}, err
	}
	var known int
	outcome, err := s.changeMemory(func(book *memory.Book) (err error) {
		known, err = book.Import(data)
		return err
	})
	outcome.Known = known
	return outcome, err
}

func (s *Server) memoryFile(file *events.File) ([]byte, error) {
	switch {
	case file != nil && file.Size > api.MaxMemoryBytes:
		return nil, memory.ProblemLargeFile
	case file != nil:
		return s.files.ReadFile(file.ID)
	}
	client, err := s.engine.Workspaces.Link.Client(s.engine.Config.Settings().ActiveDaemon)
	if err != nil {
		return nil, err
	}
	ctx, cancel := client.Briefly(context.Background())
	defer cancel()
	reply, err := daemon.Call(ctx, client, api.ReadMemory, api.None{})
	if daemon.Is(err, api.CodeNotFound) {
		err = problemNoMemoryFile
	}
	return reply.Data, err
}
