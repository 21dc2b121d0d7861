package wire

import (
	"encoding/json"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
)

// MaxImportBytes bounds a file of chats or settings.
const MaxImportBytes = 100 << 20

// TransferMethods carry chats and settings in files.
type TransferMethods struct {
	// ExportChats and ExportSettings write a stored file, which the page downloads and deletes. Neither holds a secret.
	ExportChats    Method[ChatIDs, events.File] `json:"exportChats"`
	ExportSettings Method[None, events.File]    `json:"exportSettings"`
	// WithoutPasswords masks what a chat typed into password fields, in what a page is about to export of it.
	WithoutPasswords Method[Excerpt, Excerpt] `json:"withoutPasswords"`
	// ImportFile adds a file's chats. Of settings it only says what would change, and ImportSettings changes them.
	ImportFile     Method[events.File, Imported]          `json:"importFile"`
	ImportSettings Method[SettingsChoice, SettingsImport] `json:"importSettings"`
	// UndoImport puts back the settings that have not been changed again since.
	UndoImport Method[SettingsImport, ImportUndone] `json:"undoImport"`
	// CompareSettings says what a restore of these settings would change, which is nothing that a policy locks.
	CompareSettings Method[StoredSettings, []SettingChange] `json:"compareSettings"`
}

// Excerpt is some of a chat.
type Excerpt struct {
	Chat  string   `json:"chat"`
	Texts []string `json:"texts"`
	Item  *Item    `json:"item,omitempty"`
}

// ImportProgress counts a file's chats as they are checked, and then again as they are stored.
type ImportProgress struct {
	Storing bool `json:"storing,omitempty"`
	Done    int  `json:"done"`
	Total   int  `json:"total"`
}

// Imported says what a file brought in.
type Imported struct {
	// Chats are those that were added. Of them, Archived came back so, and Beside were here with other messages.
	Chats    []string `json:"chats,omitempty"`
	Archived int      `json:"archived,omitempty"`
	Beside   int      `json:"beside,omitempty"`
	// Known counts those that were here already. Of them, Restored had been deleted, and Renamed took a newer title.
	Known     int `json:"known,omitempty"`
	Restored  int `json:"restored,omitempty"`
	Renamed   int `json:"renamed,omitempty"`
	Bookmarks int `json:"bookmarks,omitempty"`
	// Settings is true if the file held settings, and Changes are what importing them would do.
	Settings bool            `json:"settings,omitempty"`
	Changes  []SettingChange `json:"changes,omitempty"`
	// Notes name what the file lacks, or held and was not taken over.
	Notes []i18n.Text `json:"notes,omitempty"`
}

// SettingChange is one setting, or one entry of a list, that a file has otherwise.
type SettingChange struct {
	ID string `json:"id"`
	// Path is the setting's place in the JSON, as in "limits.steps", and Entry names the one in a list.
	Path  string `json:"path"`
	Entry string `json:"entry,omitempty"`
	// Old is left out for a new entry, and New for one that a restore removes.
	Old json.RawMessage `json:"old,omitempty"`
	New json.RawMessage `json:"new,omitempty"`
	// Loosens is set unless the change is known to let nothing more happen, and to send nothing elsewhere.
	Loosens bool `json:"loosens,omitempty"`
	// Needs is the change that adds its provider.
	Needs string `json:"needs,omitempty"`
}

// StoredSettings are settings as this release or an earlier one stored them, with their secrets.
type StoredSettings struct {
	Settings json.RawMessage `json:"settings"`
}

// SettingsChoice is a file of settings, and the IDs of the changes to make.
type SettingsChoice struct {
	File    events.File `json:"file"`
	Changes []string    `json:"changes"`
}

// SettingsImport is the settings on either side of an import.
type SettingsImport struct {
	Before  settings.Settings `json:"before"`
	After   settings.Settings `json:"after"`
	Changed int               `json:"changed"`
}

// ImportUndone counts the settings that stay, as they were changed again after the import.
type ImportUndone struct {
	Kept int `json:"kept"`
}
