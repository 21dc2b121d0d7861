package files

import "io/fs"

func ownerOf(fs.FileInfo) (uid, gid int, name string) { return 0, 0, "" }
