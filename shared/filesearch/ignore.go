package filesearch

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"outrigger/shared/textfile"
)

const (
	ignoreFile     = ".gitignore"
	maxIgnoreBytes = 1 << 20
)

// ignoreRule is a line of a .gitignore file.
type ignoreRule struct {
	// prefix is the path of the file's folder, with its slash.
	prefix, glob                   string
	negated, foldersOnly, anchored bool
}

// ignoreRules are in rising order of precedence.
type ignoreRules []ignoreRule

// with adds the rules of a folder's .gitignore, if it has one.
func (rules ignoreRules) with(files fs.FS, folder string) ignoreRules {
	name := path.Join(folder, ignoreFile)
	if info, err := fs.Stat(files, name); err != nil || !info.Mode().IsRegular() || info.Size() > maxIgnoreBytes {
		return rules
	}
	text, _ := fs.ReadFile(files, name) // like git, go on without a file that cannot be read
	rules = slices.Clip(rules)
	for line := range strings.Lines(string(textfile.Decode(text))) {
		rule := ignoreRule{prefix: strings.TrimSuffix(name, ignoreFile), glob: strings.TrimRight(line, " \t\r\n")}
		if strings.HasSuffix(rule.glob, `\`) {
			rule.glob += " " // an escaped space stays
		}
		rule.glob, rule.negated = strings.CutPrefix(rule.glob, "!")
		rule.glob, rule.foldersOnly = strings.CutSuffix(rule.glob, "/")
		rule.anchored = strings.Contains(rule.glob, "/")
		rule.glob = strings.TrimPrefix(rule.glob, "/")
		// To git, a/** is what a holds and not a itself.
		if strings.HasSuffix(rule.glob, "/**") {
			rule.glob += "/*"
		}
		if rule.glob != "" && line[0] != '#' && doublestar.ValidatePattern(rule.glob) {
			rules = append(rules, rule)
		}
	}
	return rules
}

func (rules ignoreRules) ignore(name string, isFolder bool) bool {
	base := path.Base(name)
	for _, rule := range slices.Backward(rules) {
		subject := base
		if rule.anchored {
			subject = name[len(rule.prefix):]
		}
		if (isFolder || !rule.foldersOnly) && doublestar.MatchUnvalidated(rule.glob, subject) {
			return !rule.negated
		}
	}
	return false
}
