//go:build unix

package files

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"mime/multipart"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"

	"github.com/xuri/excelize/v2"

	"outrigger/agentd/server"
	. "outrigger/agentd/server/servertest"
	"outrigger/shared/daemon"
	. "outrigger/shared/testkit"
)

// start returns a daemon, and a function that gives paths in its workspace.
func start(t *testing.T) (*Daemon, func(string) string) {
	d := Start(t, func(s *server.Server) {
		if err := Register(s); err != nil {
			t.Fatal(err)
		}
	})
	return d, func(name string) string { return filepath.Join(d.Workdir, name) }
}

func path(name string) daemon.PathRequest { return daemon.PathRequest{Path: name} }

func names(t *testing.T, d *Daemon, folder string) (list []string) {
	for _, entry := range Succeeds(t, d.Client, daemon.List, path(folder)).Entries {
		list = append(list, entry.Name)
	}
	return list
}

func TestReadAndEditKeepAFilesForm(t *testing.T) {
	d, in := start(t)
	for name, form := range map[string]func(string) string{
		"plain":  func(text string) string { return text },
		"crlf":   func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"bom":    func(text string) string { return "\ufeff" + text },
		"utf-16": func(text string) string { return "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00" },
	} {
		Put(t, in(name), form("one\ntwo\nthree"))
		if got := Succeeds(t, d.Client, daemon.Read, daemon.ReadRequest{Path: name, StartLine: 2, EndLine: 2}); strings.TrimSpace(got.Content) != "two" || got.TotalLines != 3 {
			t.Errorf("%s: read %+v", name, got)
		}
		Fails(t, d.Client, daemon.Edit, daemon.EditRequest{Path: name, OldText: "t", NewText: "x"}, daemon.CodeAmbiguous)
		Fails(t, d.Client, daemon.Edit, daemon.EditRequest{Path: name, OldText: "four"}, daemon.CodeNoMatch)
		Succeeds(t, d.Client, daemon.Edit, daemon.EditRequest{Path: name, OldText: "one\ntwo", NewText: "1\n2"})
		Holds(t, in(name), form("1\n2\nthree"))
	}
}

func TestBadInputIsNamedAndChangesNothing(t *testing.T) {
	d, in := start(t)
	Put(t, in("dir/a"), "a")
	Put(t, in("gbk"), "a\xd6\xd0")
	Put(t, in("locked"), "kept")
	_ = errors.Join(os.Chmod(in("locked"), 0o444), syscall.Mkfifo(in("pipe"), 0o600), os.WriteFile(in("big"), nil, 0o600), os.Truncate(in("big"), daemon.MaxFileBytes+1))
	for name, code := range map[string]string{
		"none": daemon.CodeNotFound, "dir": daemon.CodeWrongType, "pipe": daemon.CodeWrongType, "dir/a/b": daemon.CodeWrongType, "gbk": daemon.CodeNotText,
		"big": daemon.CodeTooLarge, "a\x00": daemon.CodeBadRequest, strings.Repeat("n", 300): daemon.CodeBadRequest,
	} {
		Fails(t, d.Client, daemon.Read, daemon.ReadRequest{Path: name}, code)
	}
	for name, code := range map[string]string{"": daemon.CodeWrongType, "dir": daemon.CodeWrongType, "dir/a/b": daemon.CodeWrongType, "locked": daemon.CodePermission} {
		Fails(t, d.Client, daemon.Write, daemon.WriteRequest{Path: name, Content: "x"}, code)
	}
	Fails(t, d.Client, daemon.Write, daemon.WriteRequest{Path: "x", Content: strings.Repeat("x", daemon.MaxJSONBytes)}, daemon.CodeTooLarge)
	Fails(t, d.Client, daemon.Edit, daemon.EditRequest{Path: "gbk", OldText: "a"}, daemon.CodeNotText)
	Fails(t, d.Client, daemon.Rename, daemon.RenameRequest{Path: "gbk", NewName: "locked"}, daemon.CodeExists)
	Fails(t, d.Client, daemon.Rename, daemon.RenameRequest{Path: "gbk", NewName: "../x"}, daemon.CodeBadRequest)
	Fails(t, d.Client, daemon.Move, daemon.MoveRequest{Path: "dir", DestDir: "dir"}, daemon.CodeBadRequest)
	Fails(t, d.Client, daemon.Mkdir, path("dir"), daemon.CodeExists)
	Fails(t, d.Client, daemon.Delete, path(""), daemon.CodeDenied)
	Fails(t, d.Client, daemon.PreviewSheets, path("gbk"), daemon.CodeWrongType)
	Fails(t, d.Client, daemon.OpenInBrowser, path("gbk"), daemon.CodeDenied)
	Holds(t, in("locked"), "kept")
	if left := Must(os.ReadDir(d.Workdir)); len(left) != 5 {
		t.Fatalf("the workspace holds %v", left)
	}
}

func TestWritesKeepPermissionsAndAddNoExecuteBit(t *testing.T) {
	d, in := start(t)
	write := func() fs.FileMode {
		Succeeds(t, d.Client, daemon.Write, daemon.WriteRequest{Path: "new/run.sh", Content: "#!/bin/sh\n"})
		return fs.FileMode(Succeeds(t, d.Client, daemon.Stat, path("new/run.sh")).Info.Mode)
	}
	if mode := write(); mode&0o111 != 0 {
		t.Errorf("a new script has mode %v", mode)
	}
	for _, mode := range []fs.FileMode{0o600, 0o750} {
		if _ = os.Chmod(in("new/run.sh"), mode); write() != mode {
			t.Errorf("mode %v was not kept", mode)
		}
	}
}

func TestTransfers(t *testing.T) {
	d, in := start(t)
	upload := func(query string, body io.Reader) error {
		reply, err := d.Client.Send(t.Context(), "POST", daemon.UploadStream.Path+"?path="+query, body)
		if err == nil {
			reply.Close()
		}
		return err
	}
	if err := errors.Join(upload("a.txt", strings.NewReader("first")), upload("a.txt&keepBoth=true", strings.NewReader("second"))); err != nil {
		t.Fatal(err)
	}
	if upload("a.txt", io.MultiReader(strings.NewReader(strings.Repeat("cut", 1<<16)), iotest.ErrReader(io.ErrClosedPipe))) == nil {
		t.Fatal("a cancelled upload succeeded")
	}
	var form bytes.Buffer
	parts := multipart.NewWriter(&form)
	_, _ = io.WriteString(Must(parts.CreateFormFile("file", "报告.txt")), "third")
	parts.Close()
	request := Must(http.NewRequest("POST", d.Client.URL+daemon.Upload.Path, &form))
	request.Header = http.Header{"Authorization": {"Bearer " + d.Client.Token}, "Content-Type": {parts.FormDataContentType()}}
	if reply, err := http.DefaultClient.Do(request); err == nil {
		reply.Body.Close()
	}
	Succeeds(t, d.Client, daemon.Mkdir, path("box/empty"))
	Succeeds(t, d.Client, daemon.Move, daemon.MoveRequest{Path: "报告.txt", DestDir: "box"})
	Succeeds(t, d.Client, daemon.Rename, daemon.RenameRequest{Path: "a (2).txt", NewName: "b.txt"})
	if got := names(t, d, ""); !slices.Equal(got, []string{"a.txt", "b.txt", "box"}) {
		t.Fatalf("listed %v", got)
	}
	Holds(t, in("a.txt"), "first")

	packed := Must(io.ReadAll(Must(d.Client.Send(t.Context(), "POST", daemon.DownloadStream.Path, strings.NewReader(`{"paths":["b.txt","box"]}`)))))
	archive := Must(zip.NewReader(bytes.NewReader(packed), int64(len(packed))))
	if string(Must(fs.ReadFile(archive, "b.txt")))+string(Must(fs.ReadFile(archive, "box/报告.txt"))) != "secondthird" || !Must(fs.Stat(archive, "box/empty")).IsDir() {
		t.Error("the ZIP is not what was uploaded")
	}
	if got := Succeeds(t, d.Client, daemon.Download, daemon.DownloadRequest{Path: "a.txt"}); got.Content != base64.StdEncoding.EncodeToString([]byte("first")) {
		t.Errorf("downloaded %+v", got)
	}
}

func TestSheetPreviewStopsAtItsLimit(t *testing.T) {
	d, in := start(t)
	book := excelize.NewFile()
	if err := errors.Join(book.SetCellValue("Sheet1", "B1", "总计"), book.SetCellValue("Sheet1", "A2500", 1), book.SaveAs(in("b.xlsx"))); err != nil {
		t.Fatal(err)
	}
	sheet := Succeeds(t, d.Client, daemon.PreviewSheets, path("b.xlsx")).Data.Sheets[0]
	if sheet.Rows[0][1] != "总计" || len(sheet.Rows) != daemon.MaxSheetRows || sheet.TotalRows != 2500 {
		t.Errorf("got %d of %d rows, starting %v", len(sheet.Rows), sheet.TotalRows, sheet.Rows[0])
	}
}

func TestSheetPreviewSaysWhatItsTextsCannot(t *testing.T) {
	d, in := start(t)
	for name, want := range map[string]string{
		"signs":  `["Red","-250.50"]`,
		"scaled": `"values":{"B2":"1234567"`,
		"hidden": `"hiddenRows":[2],"hiddenColumns":[1]`,
		"merged": `"B1:C1"`,
		"links":  `"B3":"https://example.com/terms"`,
	} {
		Put(t, in("b.xlsx"), string(Must(os.ReadFile("../../testdata/documents/sheets/"+name+".xlsx"))))
		if got := Must(json.Marshal(Succeeds(t, d.Client, daemon.PreviewSheets, path("b.xlsx")))); !strings.Contains(string(got), want) {
			t.Errorf("%s lacks %s: %s", name, want, got)
		}
	}
}

func TestOpenHandsThePathToTheSystem(t *testing.T) {
	d, in := start(t)
	for _, opener := range []string{"xdg-open", "open"} {
		Put(t, in(opener), "#!/bin/sh\nprintf %s \"$1\" > \"$1.opened\"\n")
		_ = os.Chmod(in(opener), 0o755)
	}
	t.Setenv("PATH", d.Workdir)
	Put(t, in("my $page.html"), "<p>")
	Succeeds(t, d.Client, daemon.OpenInBrowser, path("my $page.html"))
	Holds(t, in("my $page.html.opened"), in("my $page.html"))
}

func TestAnUploadOverTheLimitIsRefusedByItsDeclaredLength(t *testing.T) {
	d, _ := start(t)
	unsent, sender := io.Pipe()
	defer sender.Close()
	request := Must(http.NewRequestWithContext(t.Context(), "POST", d.Client.URL+daemon.UploadStream.Path+"?path=disk.img", unsent))
	request.ContentLength, request.Header = daemon.MaxUploadBytes+1, http.Header{"Authorization": {"Bearer " + d.Client.Token}}
	reply := Must(http.DefaultClient.Do(request)) //nolint:bodyclose // it is, below
	defer reply.Body.Close()
	if said := string(Must(io.ReadAll(reply.Body))); !strings.Contains(said, "at most 64 GB. Copy") || len(names(t, d, "")) > 0 {
		t.Errorf("got %s, and the folder holds %v", said, names(t, d, ""))
	}
}
