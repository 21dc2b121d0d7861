package daemon

import (
	"fmt"
	"path/filepath"
	"strings"
)

// Numbered returns the nth name for something called name: "notes.txt", "notes (2).txt" and so on.
func Numbered(name string, n int) string {
	if n == 1 {
		return name
	}
	extension := filepath.Ext(strings.TrimPrefix(filepath.Base(name), "."))
	return fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(name, extension), n, extension)
}
