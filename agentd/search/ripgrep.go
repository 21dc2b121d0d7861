package search

import (
	"context"
	"os/exec"
	"path"
	"path/filepath"
	"regexp/syntax"
	"slices"
	"strings"

	"outrigger/shared/daemon"
	"outrigger/shared/filesearch"
)

// These make ripgrep read what filesearch reads: hidden files too, and by no rules but those of .gitignore files.
var flags = strings.Fields(`--files-with-matches --null --no-config --no-messages --encoding=utf-8 --hidden --glob=!.git
	--no-require-git --no-ignore-parent --no-ignore-dot --no-ignore-global --no-ignore-exclude`)

// ripgrep returns the files that may hold a match and the folders on the way to them, or nil if it cannot say.
func ripgrep(ctx context.Context, program, folder string, query daemon.Search) map[string]bool {
	pattern, err := filesearch.Compile(query)
	if err != nil {
		return nil
	}
	loosen(pattern.Syntax)
	args := append(slices.Clone(flags), "--regexp="+pattern.Syntax.String(), ".")
	if query.Recursive != nil && !*query.Recursive {
		args = append(args, "--max-depth=1")
	}
	command := exec.CommandContext(ctx, program, args...)
	command.Dir = folder
	listed, _ := command.Output()
	// 1 is no match. It does not start at all if the search is of one file.
	if code := command.ProcessState.ExitCode(); code != 0 && code != 1 {
		return nil
	}
	candidates := map[string]bool{}
	for file := range strings.SplitSeq(string(listed), "\x00") {
		for name := path.Join(query.Path, filepath.ToSlash(file)); !candidates[name]; name = path.Dir(name) {
			candidates[name] = true
		}
	}
	return candidates
}

// loosen drops the anchors and boundaries, which the two engines read differently. It can only add candidates.
func loosen(expression *syntax.Regexp) {
	switch expression.Op {
	case syntax.OpBeginLine, syntax.OpEndLine, syntax.OpBeginText, syntax.OpEndText, syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		*expression = syntax.Regexp{Op: syntax.OpEmptyMatch}
	}
	for _, part := range expression.Sub {
		loosen(part)
	}
}
