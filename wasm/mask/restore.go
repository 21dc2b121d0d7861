package mask

import (
	"net/url"
	"slices"
	"strings"
)

// resolve returns nil for an unknown value. A spelling that is unknown, as when a model miscopies one, gives the first.
func (v *Vault) resolve(found placeholder) *spelling {
	if each := v.spellings[found.id+found.mark]; each != nil {
		return each
	}
	if value := v.values[found.id]; value != nil {
		return value.first
	}
	return v.aliases[found.id]
}

// tailOf returns what was taken for a spelling's mark and is more likely a word, as in PHONE_kqzmwtab_notes.txt.
func (v *Vault) tailOf(found placeholder) string {
	if found.bracketed || v.spellings[found.id+found.mark] != nil {
		return ""
	}
	return found.mark
}

// Restore puts back every value that it knows, exactly as it was written, for text that stays on this computer.
func (v *Vault) Restore(text string) string {
	v.mu.Lock()
	defer v.mu.Unlock()
	return replacePlaceholders(text, func(found placeholder) string {
		if each := v.resolve(found); each != nil {
			return each.text + v.tailOf(found)
		}
		return ""
	})
}

// Form is how a value goes into a call.
type Form int

// The forms. A field and an address take a value without the escapes that it was read with.
const (
	AsWritten Form = iota
	InField
	InAddress
)

func (f Form) of(kind Kind, written string) string {
	if f != AsWritten {
		written = unescaped(kind, written)
	}
	if f == InAddress {
		return strings.ReplaceAll(url.QueryEscape(written), "+", "%20")
	}
	return written
}

// Reveal puts back the values that came from a site. A spelling that the site did not give becomes the site's own.
// It also returns the placeholders that it had to leave.
func (v *Vault) Reveal(text, site string, form Form) (revealed string, withheld []string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	revealed = replacePlaceholders(text, func(found placeholder) string {
		each := v.resolve(found)
		if each != nil && each.of.on[site] != nil {
			if there := each.of.on[site]; !slices.Contains(there, each) {
				each = there[len(there)-1]
			}
			return form.of(found.kind(), each.text) + v.tailOf(found)
		}
		if each != nil || found.bracketed {
			withheld = append(withheld, "["+found.id+found.mark+"]")
		}
		return ""
	})
	return revealed, withheld
}
