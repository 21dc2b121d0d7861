package daemon

// SaveBackup takes a backup of the browser as its body. ?keep=N says how many of that browser's are kept, this one included.
var SaveBackup = Post[None, BackupReply]("backup/save")

// MaxKeptBackups bounds keep.
const MaxKeptBackups = 100

// BackupReply says where a backup is.
type BackupReply struct {
	Path string `json:"path"`
	Size int64  `json:"size"`
}
