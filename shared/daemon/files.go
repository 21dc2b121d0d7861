package daemon

// The file routes. A relative path starts in the workdir, and "~" is the user's home. Replies give absolute paths.
var (
	Read  = Post[ReadRequest, ReadReply]("fs/read")
	Write = Post[WriteRequest, WriteReply]("fs/write")
	Edit  = Post[EditRequest, WriteReply]("fs/edit")
	// Revert undoes changes to a file. What it replaces goes to the trash in turn.
	Revert = Post[RevertRequest, WriteReply]("fs/revert")
	List   = Post[PathRequest, ListReply]("fs/list")
	Stat   = Post[PathRequest, StatReply]("fs/stat")
	Delete = Post[PathRequest, DeleteReply]("fs/delete")
	// Mkdir, Rename and Move fail with CodeExists when the name is taken.
	Mkdir  = Post[PathRequest, PathReply]("fs/mkdir")
	Rename = Post[RenameRequest, MoveReply]("fs/rename")
	Move   = Post[MoveRequest, MoveReply]("fs/move")

	Download      = Post[DownloadRequest, DownloadReply]("fs/download")
	DownloadMulti = Post[DownloadRequest, DownloadReply]("fs/download-multi")
	// DownloadStream replies with the bytes of one file, or with a ZIP of a folder or of several paths.
	DownloadStream = Post[DownloadRequest, None]("fs/download-stream")
	// UploadStream takes the bytes as its body, and ?path=. With &keepBoth=true, a name that is taken gets a number.
	UploadStream = Post[None, WriteReply]("fs/upload-stream")
	// Upload takes one file as multipart/form-data and saves it in the workdir. A name that is taken gets a number.
	Upload = Post[None, UploadReply]("files/upload")

	PreviewSheets = Post[PathRequest, SheetsReply]("fs/preview-xlsx")
	// OpenInBrowser shows a page, picture or PDF with the system's default program.
	OpenInBrowser = Post[PathRequest, OpenReply]("browser/open")

	ListTrash    = Get[TrashReply]("trash/list")
	ReadTrash    = Post[ReadTrashRequest, ReadReply]("trash/read")
	RestoreTrash = Post[TrashRequest, RestoreReply]("trash/restore")
	// PurgeTrash deletes entries for good. One that is gone already is no error.
	PurgeTrash = Post[PurgeRequest, None]("trash/purge")
)

// The types of an entry. A symbolic link has its target's type, or TypeLink if that is missing or not allowed.
const (
	TypeFile      = "file"
	TypeDirectory = "directory"
	TypeLink      = "symlink"
)

// Base64 is the Encoding of content that need not be text.
const Base64 = "base64"

type PathRequest struct {
	Path string `json:"path"`
}

type PathReply struct {
	Path string `json:"path"`
}

type ReadRequest struct {
	Path string `json:"path"`
	// StartLine and EndLine count from 1 and are both included. With either, the file may exceed MaxFileBytes.
	StartLine int    `json:"startLine,omitempty"`
	EndLine   int    `json:"endLine,omitempty"`
	Encoding  string `json:"encoding,omitempty"`
}

type ReadReply struct {
	Path    string `json:"path"`
	Content string `json:"content"`
	// Size, TotalLines and SHA256 describe the whole file.
	Size       int64  `json:"size"`
	TotalLines int    `json:"totalLines"`
	SHA256     string `json:"sha256"`
	StartLine  int    `json:"startLine"`
	EndLine    int    `json:"endLine"`
}

// WriteRequest makes missing parent folders too.
type WriteRequest struct {
	Path     string `json:"path"`
	Content  string `json:"content"`
	Encoding string `json:"encoding,omitempty"`
	// Over, if given, is the hash that the file must have, or empty if nothing may be there. Otherwise it fails with CodeChanged.
	Over *string `json:"over,omitempty"`
}

// EditRequest replaces OldText, which must occur exactly once unless ReplaceAll is set.
type EditRequest struct {
	Path       string `json:"path"`
	OldText    string `json:"oldText"`
	NewText    string `json:"newText"`
	ReplaceAll bool   `json:"replaceAll,omitempty"`
}

type WriteReply struct {
	Path   string `json:"path"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
	// TrashID names the version that was replaced. A new file has none.
	TrashID      string `json:"trashId,omitempty"`
	Replacements int    `json:"replacements,omitempty"`
}

// RevertRequest fails with CodeChanged unless the path is as the last change left it.
type RevertRequest struct {
	Path string `json:"path"`
	// TrashID is from the first change. Without it that change made the file, and so the file is removed.
	TrashID string `json:"trashId,omitempty"`
	// SHA256 is from the last change. Without it that change was a deletion, and so nothing may be at Path.
	SHA256 string `json:"sha256,omitempty"`
}

type FileEntry struct {
	Name  string `json:"name"`
	Type  string `json:"type"`
	Size  int64  `json:"size"`
	Mtime int64  `json:"mtime"`
}

type ListReply struct {
	Path string `json:"path"`
	// Entries are sorted by name. Truncated says that there are more than MaxListEntries.
	Entries   []FileEntry `json:"entries"`
	Truncated bool        `json:"truncated,omitempty"`
}

type FileInfo struct {
	Name  string `json:"name"`
	Path  string `json:"path"`
	Type  string `json:"type"`
	Size  int64  `json:"size"`
	Mtime int64  `json:"mtime"`
	Ctime int64  `json:"ctime"`
	Atime int64  `json:"atime"`
	// Mode holds the permission bits, and Permissions spells them: "-rw-r--r--".
	Mode        uint32 `json:"mode"`
	Permissions string `json:"permissions"`
	UID         int    `json:"uid"`
	GID         int    `json:"gid"`
	// Owner is absent on Windows.
	Owner          string `json:"owner,omitempty"`
	MimeType       string `json:"mimeType"`
	IsFile         bool   `json:"isFile"`
	IsDirectory    bool   `json:"isDirectory"`
	IsSymbolicLink bool   `json:"isSymbolicLink"`
}

type StatReply struct {
	Info FileInfo `json:"info"`
}

type DeleteReply struct {
	Path    string `json:"path"`
	IsDir   bool   `json:"isDir"`
	TrashID string `json:"trashId"`
}

type RenameRequest struct {
	Path    string `json:"path"`
	NewName string `json:"newName"`
}

type MoveRequest struct {
	Path    string `json:"path"`
	DestDir string `json:"destDir"`
}

type MoveReply struct {
	NewPath string `json:"newPath"`
}

// DownloadRequest has Path or Paths.
type DownloadRequest struct {
	Path  string   `json:"path,omitempty"`
	Paths []string `json:"paths,omitempty"`
	// Zip asks for a ZIP even of one file.
	Zip bool `json:"zip,omitempty"`
}

type DownloadReply struct {
	// Type is TypeDirectory when Content, in base64, is a ZIP made for this reply.
	Type     string `json:"type"`
	Name     string `json:"name"`
	Size     int64  `json:"size"`
	Content  string `json:"content"`
	MimeType string `json:"mimeType"`
}

type UploadReply struct {
	Path string `json:"path"`
	Name string `json:"name"`
	Size int64  `json:"size"`
}

type SheetsReply struct {
	Data SheetsData `json:"data"`
}

type SheetsData struct {
	Sheets []SheetPreview `json:"sheets"`
}

type SheetPreview struct {
	Name      string     `json:"name"`
	Index     int        `json:"index"`
	ColCount  int        `json:"colCount"`
	TotalRows int        `json:"totalRows"`
	Rows      [][]string `json:"rows"`
	Hidden    bool       `json:"hidden,omitempty"`
	// HiddenRows and HiddenColumns are indexes into Rows.
	HiddenRows    []int `json:"hiddenRows,omitempty"`
	HiddenColumns []int `json:"hiddenColumns,omitempty"`
	// Merges are ranges, such as A1:B2.
	Merges []string `json:"merges,omitempty"`
	// Values has what a cell holds where its text is rounded, scaled or empty. It and Links go by addresses, such as B3.
	Values map[string]string `json:"values,omitempty"`
	Links  map[string]string `json:"links,omitempty"`
}

type OpenReply struct {
	Path     string `json:"path"`
	Platform string `json:"platform"`
}

type TrashEntry struct {
	ID           string `json:"id"`
	OriginalPath string `json:"originalPath"`
	Name         string `json:"name"`
	Size         int64  `json:"size"`
	DeletedAt    int64  `json:"deletedAt"`
	IsDir        bool   `json:"isDir"`
	// Overwritten marks an earlier version of a file, rather than a deleted one.
	Overwritten bool `json:"overwritten,omitempty"`
}

type TrashReply struct {
	// Entries come newest first.
	Entries []TrashEntry `json:"entries"`
}

type TrashRequest struct {
	TrashID string `json:"trashId"`
}

// ReadTrashRequest reads as a ReadRequest does.
type ReadTrashRequest struct {
	TrashID  string `json:"trashId"`
	EndLine  int    `json:"endLine,omitempty"`
	Encoding string `json:"encoding,omitempty"`
}

type PurgeRequest struct {
	TrashIDs []string `json:"trashIds"`
}

type RestoreReply struct {
	// RestoredPath is the original path or, when that is taken, one beside it: "notes (2).txt".
	RestoredPath string `json:"restoredPath"`
	// SHA256 is that of a file's content, for a Revert. A folder has none.
	SHA256 string `json:"sha256,omitempty"`
}
