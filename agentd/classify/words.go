package classify

import (
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// These stand in a word for text that only running would reveal. No real argument holds a NUL.
const (
	unknown    = "\x00"
	downloaded = unknown + "\x01"
)

func isUnknown(word string) bool { return strings.Contains(word, unknown) }

// fields returns the arguments that words become once quotes, escapes, braces and ~ are resolved.
func (r *reader) fields(words ...*syntax.Word) (fields []string) {
	config := &expand.Config{Env: expand.ListEnviron("HOME=" + r.Home)}
	for _, word := range words {
		for field, err := range expand.FieldsSeq(config, &syntax.Word{Parts: r.resolve(word.Parts)}) {
			// The words after this one go unread, so the command cannot be called safe.
			if err != nil || !r.spend(1+len(field)/stepBytes) {
				r.flag(unresolved)
				return append(fields, unknown)
			}
			fields = append(fields, field)
		}
	}
	return fields
}

// resolve leaves only literal text, having read any command within the parts.
func (r *reader) resolve(parts []syntax.WordPart) (resolved []syntax.WordPart) {
	for _, part := range parts {
		switch inner := part.(type) {
		case *syntax.Lit, *syntax.SglQuoted:
		case *syntax.DblQuoted:
			part = &syntax.DblQuoted{Parts: r.resolve(inner.Parts)}
		default:
			part = &syntax.SglQuoted{Value: r.valueOf(part)}
		}
		resolved = append(resolved, part)
	}
	return resolved
}

var plainVariable = regexp.MustCompile(`^\$\{?(HOME|PWD)(?::?\?\w*)?\}?$`)

func (r *reader) valueOf(part syntax.WordPart) string {
	if _, isVariable := part.(*syntax.ParamExp); isVariable {
		var source strings.Builder
		_ = syntax.NewPrinter().Print(&source, part) // a Builder takes every write
		if match := plainVariable.FindStringSubmatch(source.String()); match != nil {
			return map[string]string{"HOME": r.Home, "PWD": r.folder}[match[1]]
		}
	}
	if process, ok := part.(*syntax.ProcSubst); ok && process.Op == syntax.CmdOut {
		// What is written to >(…) may come from any command of the statement.
		defer func(input string) { r.input = input }(r.input)
		r.input += unknown
	}
	return r.outputOf(part)
}

// document returns the text of a here-document.
func (r *reader) document(redirect *syntax.Redirect) string {
	if delimiter := redirect.Word.Lit(); delimiter == "" || strings.Contains(delimiter, `\`) {
		return redirect.Hdoc.Lit()
	}
	text, err := expand.Document(nil, &syntax.Word{Parts: r.resolve(redirect.Hdoc.Parts)})
	if err != nil {
		return unknown
	}
	return text
}

// steering matches the variables that change what other words mean, or that load code.
var steering = regexp.MustCompile(`^(HOME|PWD|CDPATH|PATH|IFS|ENV|PS4|SHELLOPTS|PROMPT_COMMAND|BASH.*|LD_.*|DYLD_.*|GIT_(SSH|CONFIG|EXEC|EXTERNAL).*|(?i:npm_config_(global|location)))$`)

func (r *reader) sets(variable string) {
	if name, _, _ := strings.Cut(variable, "="); steering.MatchString(name) || isUnknown(name) {
		r.flag(steers)
	}
}

func (r *reader) variables(node syntax.Node) {
	switch node := node.(type) {
	case *syntax.Assign:
		if node.Name != nil {
			r.sets(node.Name.Value)
		} else if node.Value != nil {
			r.sets(strings.Join(r.fields(node.Value), ""))
		}
	case *syntax.WordIter:
		r.sets(node.Name.Value)
	}
}

// arguments are those of one program.
type arguments []string

func (args arguments) anyUnknown() bool { return slices.ContainsFunc(args, isUnknown) }

func (args arguments) any(words string) bool {
	return slices.ContainsFunc(args, func(arg string) bool { return listed(words, arg) })
}

// has looks for one of the short options, also in a cluster, or for a long one, also if abbreviated.
func (args arguments) has(letters string, long ...string) bool {
	for _, arg := range args {
		name, _, _ := strings.Cut(arg, "=")
		switch {
		case arg == "--":
			return false
		case strings.HasPrefix(arg, "--"):
			if slices.ContainsFunc(long, func(option string) bool { return strings.HasPrefix(option, name) }) {
				return true
			}
		case strings.HasPrefix(arg, "-") && strings.ContainsAny(name, letters):
			return true
		}
	}
	return false
}

// operands are the arguments that are not options.
func (args arguments) operands() (operands arguments) {
	for i, arg := range args {
		if arg == "--" {
			return append(operands, args[i+1:]...)
		} else if !strings.HasPrefix(arg, "-") {
			operands = append(operands, arg)
		}
	}
	return operands
}

// listed reports whether the word is among the words, which spaces part.
func listed(words, word string) bool { return slices.Contains(strings.Fields(words), word) }
