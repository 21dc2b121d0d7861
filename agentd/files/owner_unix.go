//go:build unix

package files

import (
	"io/fs"
	"os/user"
	"strconv"
	"syscall"
)

func ownerOf(info fs.FileInfo) (uid, gid int, name string) {
	stat := info.Sys().(*syscall.Stat_t)
	name = strconv.Itoa(int(stat.Uid))
	if account, err := user.LookupId(name); err == nil {
		name = account.Username
	}
	return int(stat.Uid), int(stat.Gid), name
}
