package commands

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// maxBatchLine is the longest line that cmd.exe takes.
const maxBatchLine = 8191

var (
	// Windows drops the dots and spaces that end a name.
	batchFile      = regexp.MustCompile(`(?i)\.(cmd|bat)[. ]*$`)
	powerShellFile = regexp.MustCompile(`(?i)\.ps1[. ]*$`)
	plainWord      = regexp.MustCompile(`^[\w@./:+-]+$`)
	// Backslashes are special only before a quote, and so at the end.
	beforeQuote = regexp.MustCompile(`(\\*)("|$)`)
)

// windowsLaunch is how Windows is to start a program. A line, if there is one, takes the place of the arguments.
type windowsLaunch struct {
	program string
	args    []string
	line    string
}

// launchOnWindows gets a script, such as npm's npx.cmd or npx.ps1, its arguments as text. Left to itself, Windows gives a
// batch file's line to cmd.exe, which would run what follows an & and fill in %NAME%, and cannot start a .ps1 at all.
func launchOnWindows(program string, args []string, systemFolder string, exists func(path string) bool) (windowsLaunch, error) {
	if powerShellFile.MatchString(program) {
		// npm writes both. PowerShell's default policy refuses scripts, and its own drops some arguments.
		twin := powerShellFile.ReplaceAllString(program, ".cmd")
		if !exists(twin) {
			shell := systemFolder + `\WindowsPowerShell\v1.0\powershell.exe`
			return windowsLaunch{program: shell, args: append([]string{"-NoProfile", "-NonInteractive", "-File", program}, args...)}, nil
		}
		program = twin
	}
	if !batchFile.MatchString(program) {
		return windowsLaunch{program: program, args: args}, nil
	}
	if strings.ContainsAny(program, `"%^`) {
		return windowsLaunch{}, fmt.Errorf("cmd.exe cannot run %s, whose path holds %% or ^; move it", program)
	}
	words := []string{`"` + program + `"`}
	for _, arg := range args {
		if strings.ContainsAny(arg, "\r\n\x00") {
			return windowsLaunch{}, errors.New("an argument of a .cmd file cannot hold a line break; name the program that the file starts")
		}
		words = append(words, batchWord(arg))
	}
	// No AutoRun commands, no !NAME!, and the extensions that batchWord needs.
	line := `cmd.exe /d /v:off /e:on /s /c "` + strings.Join(words, " ") + `"`
	if len([]rune(line)) > maxBatchLine {
		return windowsLaunch{}, fmt.Errorf("the arguments of a .cmd file may come to %d characters; name the program that the file starts", maxBatchLine)
	}
	return windowsLaunch{program: systemFolder + `\cmd.exe`, line: line}, nil
}

// batchWord quotes an argument for cmd.exe, and for the program that the file passes it on to. A doubled quote keeps both
// inside the quotes. An empty slice of %cd% follows each percent sign, so that none can begin a name.
func batchWord(arg string) string {
	if plainWord.MatchString(arg) {
		return arg
	}
	return `"` + strings.ReplaceAll(beforeQuote.ReplaceAllString(arg, "$1$1$2$2"), "%", "%%cd:~,%") + `"`
}
