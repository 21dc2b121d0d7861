package classify

import (
	"regexp"
	"strings"

	"outrigger/shared/daemon"
)

const (
	deletes     = `\b(remove-item|ri|rm|rmdir|rd|del|erase)(\.exe)?\s[^;|&\n]*?`
	vitalFolder = `([a-z]:(\\(windows|users(\\[^\\\s]+)?))?|\\|~|\$home|\$env:(userprofile|systemroot|systemdrive)|%(userprofile|systemroot|systemdrive)%)`
	fetches     = `\b(invoke-webrequest|invoke-restmethod|iwr|irm|curl|wget|downloadstring)\b`
)

var deniedInPowerShell = []struct {
	found   *finding
	pattern *regexp.Regexp
}{
	{wipes, regexp.MustCompile(deletes + `\s` + vitalFolder + `\\?\*?(\s|;|$)`)},
	{erasesDisk, regexp.MustCompile(`\b(format-volume|clear-disk|diskpart|format(\.com)?\s+[a-z]:)`)},
	{runsDownload, regexp.MustCompile(fetches + `.*\|\s*(iex|invoke-expression|powershell|pwsh|cmd|sh|bash)\b|\b(iex|invoke-expression)\b.*` + fetches)},
}

// PowerShell classifies a command on Windows. There is no parser for it here, so
// no command is ordinary, and only the plain spellings of the worst ones are denied.
func PowerShell(command string, place Place) daemon.Class {
	// Spaces are doubled so that a pattern can use one on each side of a word.
	plain := strings.NewReplacer(`"`, "", "'", "", "`", "", "^", "", "/", `\`, " ", "  ").Replace(strings.ToLower(command))
	for _, denied := range deniedInPowerShell {
		if denied.pattern.MatchString(plain) {
			return denied.found.class(place)
		}
	}
	return onWindows.class(place)
}
