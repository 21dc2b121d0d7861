package config

import (
	"strings"
	"testing"

	"outrigger/shared/settings"
)

func TestSavedPromptsAreRefusedByCause(t *testing.T) {
	good := settings.Prompt{ID: "a", Name: "Proofread", Text: "Fix the spelling."}
	for want, prompt := range map[string]settings.Prompt{
		"a name":         {ID: "b", Name: " ", Text: "x"},
		"80 characters":  {ID: "b", Name: strings.Repeat("名", 81), Text: "x"},
		"Write the text": {ID: "b", Name: "x"},
		"64 KB":          {ID: "b", Name: "x", Text: strings.Repeat("x", settings.MaxPromptBytes+1)},
		"ID of its own":  good,
	} {
		s := settings.Default()
		s.Prompts = []settings.Prompt{good, prompt}
		if _, err := checked(s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
