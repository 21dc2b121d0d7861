package app

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"testing"

	"outrigger/shared/events"
	gaps "outrigger/shared/reading"
	"outrigger/shared/wire"
)

// desktop reads documents as the test says, and keeps what is downloaded.
type desktop struct {
	Browser
	documents map[string]wire.Document
	parsed    int
	downloads map[string][]byte
}

func (w *world) desktop(documents map[string]wire.Document) *desktop {
	d := &desktop{Browser: w.chrome.Browser, documents: documents, downloads: map[string][]byte{}}
	w.chrome.Browser = d
	return d
}

func (d *desktop) ReadDocument(name, _ string, _ []byte) (wire.Document, error) {
	d.parsed++
	return d.documents[name], nil
}

func (d *desktop) SaveDownload(name string, data []byte) (string, error) {
	d.downloads[name] = data
	return "Downloads/" + name, nil
}

func TestADocumentsGapsComeWithEachPartOfIt(t *testing.T) {
	w := newWorld(t)
	lacking := []gaps.Gap{{Kind: "charts", Count: 2}, {Kind: "attachments", Names: []string{"a.pdf"}}}
	w.desktop(map[string]wire.Document{"a.eml": {Text: "One\nTwo", Gaps: lacking}})
	w.put("a.eml", "Subject: text to look at")
	w.do(fileCall("read", "a.eml", `,"endLine":1`), fileCall("read", "a.eml", `,"startLine":2`))
	const note = "</data>\nThe file's text lacks: charts (2), attached files (1)."
	w.told("One\n"+note, "Two\n"+note)
}

func TestADocumentIsReadAsTextAndParsedOnceUntilItChanges(t *testing.T) {
	w := newWorld(t)
	d := w.desktop(map[string]wire.Document{"Plan.PDF": {Text: "Dig\nPour\nBuild"}, "pay.xlsx": {Unreadable: "locked"}})
	w.put("Plan.PDF", "%PDF, which passes for text")
	w.do(fileCall("read", "Plan.PDF", `,"endLine":1`), fileCall("read", "Plan.PDF", `,"startLine":2`))
	w.told("lines 1 to 1 of 3:\n<data>\nDig\n", "lines 2 to 3 of 3:\n<data>\nPour\nBuild\n")
	if d.parsed != 1 {
		t.Errorf("it was parsed %d times", d.parsed)
	}

	d.documents["Plan.PDF"] = wire.Document{Text: "Paint"}
	w.put("Plan.PDF", "%PDF, changed")
	w.put("pay.xlsx", "PK")
	w.do(fileCall("read", "Plan.PDF", ""), fileCall("read", "pay.xlsx", ""))
	w.told("Paint", "cannot be read: it is locked with a password")
}

func TestADownloadAsksAndSavesAFolderAsAZip(t *testing.T) {
	w := newWorld(t)
	d := w.desktop(nil)
	w.put("notes/a.txt", "one")
	w.script(calls(fileCall("download", "notes/a.txt", "")), calls(fileCall("download", "notes", "")), calls(fileCall("download", "gone.txt", "")))
	w.send("Save them")
	for range 2 {
		w.answer(events.AllowOnce)
	}
	w.expect(events.Done)
	w.told(`Saved as "Downloads/a.txt"`, `Saved as "Downloads/notes.zip"`, "nothing at /workspace/gone.txt")
	archive, err := zip.NewReader(bytes.NewReader(d.downloads["notes.zip"]), int64(len(d.downloads["notes.zip"])))
	w.must(err)
	zipped, err := fs.ReadFile(archive, "notes/a.txt")
	if len(d.downloads) != 2 || string(d.downloads["a.txt"]) != "one" || string(zipped) != "one" {
		t.Errorf("saved %q (%v)", d.downloads, err)
	}
}
