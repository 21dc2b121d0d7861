package wire

import (
	"outrigger/shared/daemon"
	"outrigger/shared/events"
)

// InWorkspace addresses a request to the workspace that the page shows, which may no longer be the active one.
type InWorkspace[Request any] struct {
	// Daemon is the address of a paired agentd, or empty for the browser's own files.
	Daemon  string  `json:"daemon"`
	Request Request `json:"request"`
}

// WorkspaceMethods are the user's own actions in the workspace view, and so pass no gate.
// None overwrites: sent twice, a change fails or makes a numbered copy.
type WorkspaceMethods struct {
	StatFile    Method[InWorkspace[daemon.PathRequest], daemon.FileInfo]      `json:"statFile"`
	MakeFolder  Method[InWorkspace[daemon.PathRequest], daemon.PathReply]     `json:"makeFolder"`
	RenameFile  Method[InWorkspace[daemon.RenameRequest], daemon.MoveReply]   `json:"renameFile"`
	MoveFile    Method[InWorkspace[daemon.MoveRequest], daemon.MoveReply]     `json:"moveFile"`
	TrashFile   Method[InWorkspace[daemon.PathRequest], daemon.DeleteReply]   `json:"trashFile"`
	RestoreFile Method[InWorkspace[daemon.TrashRequest], daemon.RestoreReply] `json:"restoreFile"`
	PurgeTrash  Method[InWorkspace[daemon.PurgeRequest], daemon.None]         `json:"purgeTrash"`

	// These are for the browser's own files. A page asks agentd itself for what is bulky, as the core's memory never shrinks.
	ListFolder Method[daemon.PathRequest, daemon.ListReply] `json:"listFolder"`
	ListTrash  Method[daemon.None, daemon.TrashReply]       `json:"listTrash"`
	ReadFile   Method[daemon.PathRequest, events.File]      `json:"readFile"`
	UploadFile Method[FileUpload, daemon.WriteReply]        `json:"uploadFile"`
}

// FileUpload saves a file of the file store in the browser's workspace. A name that is taken gets a number.
type FileUpload struct {
	Path string      `json:"path"`
	File events.File `json:"file"`
}
