package browser

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/run"
)

// keepDownloads makes a reply's downloads the chat's files, and says what became of each. A download need not come from
// the site of its tab, so each is judged by its own address.
func (t *Tools) keepDownloads(r run.Handle, a *run.Attempt, reply run.Reply) run.Reply {
	if len(reply.Downloads) == 0 {
		return reply
	}
	judge, locks := r.Gate(a.Call), r.Settings().Locks
	var notes, lines []string
	names := []string{}
	for _, download := range reply.Downloads {
		source := gate.ScopeOf(download.URL)
		// A blob is its frame's, and a frame is part of the page.
		if strings.HasPrefix(download.URL, "blob:") && !gate.Closed(locks, download.URL) {
			source = ""
		}
		note, withheld := "A download began. It is now a file of this chat.", true
		switch {
		case gate.Closed(locks, download.URL) || gate.Closed(locks, reply.URL):
			note = "A download began, from a site that the organisation's policy does not allow."
		case !judge.MayRead(source):
			note = fmt.Sprintf("A download began. It came from %s, which is outside this chat's scope, so only the user has it.", source)
		case !judge.MayRead(gate.ScopeOf(reply.URL)):
			note = "A download began. Only the user has it."
		case download.TooLarge:
			note, withheld = fmt.Sprintf("A download began. It has over %d MB, so only the user has it.", wire.MaxDownloadBytes>>20), false
		case download.File == nil:
			note, withheld = "A download began. Its bytes could not be kept, so only the user has it; they can attach it.", false
		default:
			withheld = false
			reply.Made, names = append(reply.Made, *download.File), append(names, download.Name)
			t.NoteRead(r.State().ID, a.Tool.Name, download.URL, download.File.Size)
		}
		if !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
		if withheld {
			if download.File != nil {
				t.Chrome.DeleteFile(download.File.ID)
			}
			continue
		}
		line := "Download: " + string(plainjson.Of(download.Name))
		if download.File != nil {
			line += fmt.Sprintf(", %d bytes", download.File.Size)
		}
		if lines = append(lines, line); source != "" {
			a.Result.Private = append(a.Result.Private, source)
		}
	}
	reply.Downloads = nil
	reply.Text = strings.TrimSpace(reply.Text + " " + strings.Join(notes, " "))
	reply.Data = chat.Lines(append(lines, reply.Data)...)
	if a.Call.ByScript {
		reply.Value = valueWith(reply, names)
	}
	return reply
}

func valueWith(reply run.Reply, files []string) json.RawMessage {
	value := map[string]any{"text": reply.Text, "data": reply.Data}
	// A tool that has no value of its own leaves these two.
	_ = json.Unmarshal(reply.Value, &value)
	value["files"] = files
	return plainjson.Of(value)
}
