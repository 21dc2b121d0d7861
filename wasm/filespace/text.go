package filespace

import (
	"context"

	"outrigger/shared/wire"
	"outrigger/wasm/run"
)

// Unreadable says why a document has no text, by the code that the readers give.
var Unreadable = map[string]string{
	"locked":   "it is locked with a password",
	"drm":      "it is locked with DRM",
	"scan":     "it is a scan, with no text",
	"damaged":  "it is damaged",
	"long":     "it is too long",
	"empty":    "it has no text",
	"encoding": "its text is neither UTF-8 nor UTF-16",
	"old":      "it is in an old format of Office, and must be saved as .docx or .pptx",
	"kind":     "it is not text, a document or an image",
}

// storedText is the text of the file that was read last, so that each of its pages does not parse it again.
type storedText struct {
	id   string
	read wire.Document
}

// Read returns the file's text or picture. An attachment was read when it was attached, in the encoding that the user chose.
func (n Named) Read(ctx context.Context) (none wire.Document, _ error) {
	if n.File != nil && n.File.PictureID != "" {
		return wire.Document{PictureID: n.File.PictureID}, nil
	}
	if n.File != nil && n.File.TextID != "" {
		text, err := n.space.ReadFile(n.File.TextID)
		if err != nil {
			return none, n.Gone()
		}
		return wire.Document{Text: string(text), Gaps: n.File.Gaps}, nil
	}
	if last := n.space.lastText.Load(); last != nil && n.File != nil && last.id == n.File.ID {
		return last.read, nil
	}
	file, release, err := n.Stored(ctx)
	if err != nil {
		return none, err
	}
	defer release()
	switch document, err := n.space.ReadStored(file); {
	case err != nil:
		return none, brokeOff(err)
	case document.Unreadable == "empty":
		return none, nil
	case document.Unreadable != "":
		return none, run.Failure("%.255q cannot be read: %s.", n.name, Unreadable[document.Unreadable])
	default:
		if document.Text != "" && n.File != nil {
			n.space.lastText.Store(&storedText{file.ID, document})
		}
		return document, nil
	}
}

// Text is Read for a caller that has no use for a picture.
func (n Named) Text(ctx context.Context) (string, error) {
	document, err := n.Read(ctx)
	if document.PictureID == "" {
		return document.Text, err
	}
	if n.File == nil || n.File.PictureID == "" {
		n.space.DeleteFile(document.PictureID)
	}
	return "", run.Failure("%.255q is an image, and has no text.", n.name)
}
