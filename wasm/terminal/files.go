package terminal

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/wasm/chat"
)

const partBytes = 8 << 20

// runFile is one of the chat's own files, or else one that the run wrote in a workspace.
type runFile struct {
	name    string
	made    *events.File
	written events.FileRef
}

// filesOf lists what the panel does at the end of a run. Of the chat's files of one name, the latest stands.
func filesOf(state *chat.State) (files []runFile) {
	for _, e := range state.Events {
		if e.Result == nil {
			continue
		}
		for _, made := range e.Result.Made {
			files = append(slices.DeleteFunc(files, func(earlier runFile) bool { return earlier.name == made.Name }), runFile{name: made.Name, made: &made})
		}
	}
	for _, end := range slices.Sorted(maps.Keys(state.Changed)) {
		for _, changed := range state.Changed[end] {
			if path := changed.File.Path; !changed.IsDir && changed.SHA256 != "" {
				files = append(files, runFile{name: path[strings.LastIndexAny(path, `/\`)+1:], written: changed.File})
			}
		}
	}
	return files
}

// readFile reaches only the run's own files, as they are named by their place in its list.
func (t *Runs) readFile(ctx context.Context, id string, index, from int) (reply api.RunReply, err error) {
	var files []runFile
	if err := t.inspect(id, func(state *chat.State) error { files = filesOf(state); return nil }); err != nil {
		return reply, err
	}
	if index < 0 || index >= len(files) {
		return reply, fmt.Errorf("the run has no file %d", index)
	}
	var size int
	if made := files[index].made; made != nil {
		size = made.Size
		reply.Data, err = t.Files.ReadPart(made.ID, from, from+partBytes)
	} else if reply.Data, err = t.download(ctx, files[index].written); err == nil {
		size = len(reply.Data)
		reply.Data = reply.Data[min(from, size):min(from+partBytes, size)]
	}
	if from+partBytes < size {
		reply.Next = from + partBytes
	}
	return reply, err
}

func (t *Runs) download(ctx context.Context, file events.FileRef) ([]byte, error) {
	files, err := t.Files.Workspaces.At(file.Daemon)
	if err != nil {
		return nil, err
	}
	return files.Download(ctx, file.Path)
}
