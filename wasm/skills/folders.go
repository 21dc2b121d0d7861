// Package skills reads the skills folders, and parses, imports and exports agent skills.
package skills

import (
	"context"
	"io/fs"
	"sync"
	"time"

	api "outrigger/shared/daemon"
	"outrigger/shared/skillfiles"
	"outrigger/wasm/daemon"
	"outrigger/wasm/workspace"
)

// listTime keeps a daemon that hangs from holding up a message.
const listTime = 2 * time.Second

// Folders are the browser's own skills folder, and the active agentd's, which is only read. File tools reach neither.
type Folders struct {
	Workspaces workspace.Workspaces

	// saving is held from checking a name until it is taken.
	saving sync.Mutex

	mu sync.Mutex
	// own is nil until it has been read, and after each change.
	own    *Folder
	remote Folder
}

// Folder is the listing of one skills folder. Callers must not change it.
type Folder struct {
	// Daemon is the address of the agentd that has it, or "" for the browser's own.
	Daemon string
	api.SkillsReply
	// Err is why it could not be read.
	Err error
}

func (f *Folders) kept() workspace.Kept { return f.Workspaces.Browser.Kept("skills") }

// List returns the folders as they are now, the browser's first. It is cheap when nothing has changed.
func (f *Folders) List(ctx context.Context) []Folder {
	folders := []Folder{f.listOwn()}
	if link := f.Workspaces.Link; link != nil {
		if client := link.Active(); client != nil {
			folders = append(folders, f.listRemote(ctx, client))
		}
	}
	return folders
}

func (f *Folders) listOwn() (own Folder) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.own != nil {
		return *f.own
	}
	own.Err = f.kept().Look(func(folder fs.FS) (err error) {
		own.Files, err = skillfiles.List(folder)
		skillfiles.ReadDefinitions(folder, own.Files)
		return err
	})
	if own.Err == nil {
		f.own = &own
	}
	return own
}

func (f *Folders) listRemote(ctx context.Context, client *daemon.Client) Folder {
	ctx, cancel := client.Within(ctx, listTime)
	defer cancel()
	f.mu.Lock()
	known := f.remote
	f.mu.Unlock()
	if known.Daemon != client.Address {
		known = Folder{}
	}
	reply, err := daemon.Call(ctx, client, api.ListSkills, api.SkillsRequest{Known: known.Stamp})
	if err != nil {
		return Folder{Daemon: client.Address, Err: err}
	}
	if reply.Stamp == known.Stamp {
		reply.Files = known.Files
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.remote = Folder{Daemon: client.Address, SkillsReply: reply}
	return f.remote
}

// Read returns a file of the folder on that daemon, or for "" of the browser's own.
func (f *Folders) Read(ctx context.Context, address, path string) ([]byte, error) {
	if address == "" {
		return f.kept().Read(path)
	}
	client, err := f.Workspaces.Link.Client(address)
	if err != nil {
		return nil, err
	}
	reply, err := daemon.Call(ctx, client, api.ReadSkillFile, api.PathRequest{Path: path})
	return reply.Data, err
}

// Write puts a file in the browser's folder. Only what the user does may lead here, never a model's call.
func (f *Folders) Write(path string, data []byte) error {
	defer f.forgetOwn()
	return f.kept().Write(path, data)
}

// Remove deletes a file or folder from the browser's folder.
func (f *Folders) Remove(path string) error {
	defer f.forgetOwn()
	return f.kept().Remove(path)
}

func (f *Folders) forgetOwn() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.own = nil
}
