//go:build unix

package files

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"outrigger/agentd/config"
	. "outrigger/agentd/server/servertest"
	"outrigger/shared/daemon"
	. "outrigger/shared/testkit"
)

func allow(t *testing.T, d *Daemon, folder string) {
	if err := d.Config.Change(func(c *config.Config) error { c.AllowedPaths = []string{folder}; return nil }); err != nil {
		t.Fatal(err)
	}
}

func unreachable(t *testing.T, d *Daemon, name string) {
	t.Helper()
	const code = daemon.CodeOutside
	Fails(t, d.Client, daemon.Read, daemon.ReadRequest{Path: name}, code)
	Fails(t, d.Client, daemon.Write, daemon.WriteRequest{Path: name}, code)
	Fails(t, d.Client, daemon.Edit, daemon.EditRequest{Path: name, OldText: "secret"}, code)
	Fails(t, d.Client, daemon.Revert, daemon.RevertRequest{Path: name}, code)
	Fails(t, d.Client, daemon.Stat, path(name), code)
	Fails(t, d.Client, daemon.List, path(filepath.Dir(name)), code)
	Fails(t, d.Client, daemon.Mkdir, path(name+"2"), code)
	Fails(t, d.Client, daemon.Delete, path(name), code)
	Fails(t, d.Client, daemon.Rename, daemon.RenameRequest{Path: name, NewName: "x"}, code)
	Fails(t, d.Client, daemon.Move, daemon.MoveRequest{Path: name}, code)
	Fails(t, d.Client, daemon.Move, daemon.MoveRequest{Path: "mine", DestDir: filepath.Dir(name)}, code)
	Fails(t, d.Client, daemon.DownloadMulti, daemon.DownloadRequest{Paths: []string{"mine", name}}, code)
}

func zipped(t *testing.T, d *Daemon, folder string) string {
	packed := Must(base64.StdEncoding.DecodeString(Succeeds(t, d.Client, daemon.Download, daemon.DownloadRequest{Path: folder}).Content))
	var all strings.Builder
	for _, file := range Must(zip.NewReader(bytes.NewReader(packed), int64(len(packed)))).File {
		_, _ = io.Copy(&all, Must(file.Open()))
	}
	return all.String()
}

func TestNothingLeadsOutOfTheAllowedFolders(t *testing.T) {
	d, in := start(t)
	Put(t, in("mine"), "mine")
	Put(t, in("../../out/key"), "secret")
	Put(t, in("../workspace2/key"), "secret")
	_ = os.Symlink(in("../../out"), in("absolute"))
	_ = os.Symlink("../../out", in("relative"))
	_ = os.Symlink("../../out/key", in("file"))
	_ = os.Symlink("../../out/new", in("dangling"))
	for _, name := range []string{"../../out/key", in("../../out/key"), "absolute/key", "relative/key", "../workspace2/key", "../config.json"} {
		unreachable(t, d, name)
	}
	Fails(t, d.Client, daemon.Read, daemon.ReadRequest{Path: "file"}, daemon.CodeOutside)
	Fails(t, d.Client, daemon.Write, daemon.WriteRequest{Path: "file"}, daemon.CodeOutside)
	Fails(t, d.Client, daemon.Write, daemon.WriteRequest{Path: "dangling"}, daemon.CodeNotFound)
	if strings.Contains(zipped(t, d, "."), "secret") {
		t.Error("a ZIP followed a link")
	}
	Succeeds(t, d.Client, daemon.Delete, path("absolute"))
	Holds(t, in("../../out/key"), "secret")
}

func TestOwnFilesStayHiddenInAnAllowedHome(t *testing.T) {
	d, in := start(t)
	// The user's home is beside the data folder in use, and has the usual data folder too.
	top := in("../..")
	t.Setenv("HOME", filepath.Join(top, "user"))
	allow(t, d, top)
	Put(t, in("mine"), "mine")
	Put(t, in("../browser/Cookies"), "secret")
	Put(t, filepath.Join(top, "user/.outrigger/browser/Cookies"), "secret")
	Put(t, filepath.Join(top, "disk/key"), "secret")
	_ = os.Symlink(filepath.Join(top, "disk"), in("../moved"))
	_ = os.Symlink("../browser", in("link"))
	for _, name := range []string{"../config.json", "../browser/Cookies", "link/Cookies", "~/.outrigger/browser/Cookies", "~/.OUTRIGGER/browser/Cookies", "../../disk/key"} {
		unreachable(t, d, name)
	}
	Fails(t, d.Client, daemon.Delete, path("~"), daemon.CodeDenied)
	if got := names(t, d, top); !slices.Equal(got, []string{"user"}) || strings.Contains(zipped(t, d, top), "secret") {
		t.Errorf("the home lists %v, or its ZIP holds a secret", got)
	}
	Succeeds(t, d.Client, daemon.Read, daemon.ReadRequest{Path: "mine"})
}
