// Package classify sorts shell commands into those that never run, those that the user must
// confirm, and the rest. It reads a command and runs nothing. It is a guard rail, not a sandbox:
// it cannot see what a program or a script file will do.
package classify

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"outrigger/shared/daemon"
)

const (
	// maxSteps bounds the words and nested scripts of one command.
	maxSteps = 20_000
	// stepBytes is how much of a long word counts as another step.
	stepBytes = 50
)

// Place is where a command would run. Paths are absolute.
type Place struct {
	Cwd, Home string
	// Private, if set, reports whether a path is one of agentd's own.
	Private func(path string) bool
}

// Bash classifies a command line for bash.
func Bash(command string, place Place) daemon.Class {
	r := &reader{Place: place, scope: scope{folder: place.Cwd}, calls: map[string][]call{}}
	r.script(command)
	if r.forksWithoutEnd() {
		r.flag(forkBomb)
	}
	return r.worst.class(place)
}

// reader goes through every command of a script, whichever branch would be taken.
type reader struct {
	Place
	scope
	worst *finding
	steps int
	// downloads counts the commands so far that fetch something.
	downloads int
	// strayed is set once the script has changed to a folder outside Cwd.
	strayed bool
	// inVenv is set once the script has activated a Python environment.
	inVenv bool
	calls  map[string][]call
}

// scope is what a command inherits from the syntax around it.
type scope struct {
	folder, function string
	// input is the text on standard input, if a pipe or a redirection gives any.
	input string
	forks bool
}

// call is a command within a function.
type call struct {
	name  string
	forks bool
}

func (r *reader) flag(found *finding) {
	if r.worst == nil || r.worst.level != daemon.LevelDeny && (found.level == daemon.LevelDeny || r.worst == unresolved) {
		r.worst = found
	}
}

// spend reports whether there is still room for that much work.
func (r *reader) spend(steps int) bool {
	if r.steps += steps; r.steps > maxSteps {
		r.flag(unresolved)
	}
	return r.steps <= maxSteps
}

func (r *reader) script(text string) {
	r.code(text)
	if !r.spend(maxSteps / 50) {
		return
	}
	text = strings.NewReplacer(downloaded, "${_}", unknown, "${_}").Replace(text)
	// Statement by statement, as bash runs what comes before a syntax error.
	for statement, err := range syntax.NewParser().StmtsSeq(strings.NewReader(text)) {
		if err != nil {
			r.flag(unreadable)
		} else {
			r.walk(statement)
		}
	}
}

// code checks text that a program would run.
func (r *reader) code(text string) {
	if strings.Contains(text, downloaded) {
		r.flag(runsDownload)
	} else if isUnknown(text) {
		r.flag(unresolved)
	}
}

// within reads a part of the script whose changes of scope end with it.
func (r *reader) within(read func()) {
	outer := r.scope
	read()
	r.scope = outer
}

func (r *reader) walk(root syntax.Node) {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Stmt:
			r.statement(node)
		case *syntax.CallExpr:
			for _, assign := range node.Assigns {
				r.walk(assign)
			}
			r.run(r.fields(node.Args...))
		case *syntax.BinaryCmd:
			if node.Op != syntax.Pipe && node.Op != syntax.PipeAll {
				return true
			}
			r.within(func() {
				r.forks = true
				r.input = r.outputOf(node.X)
				r.walk(node.Y)
			})
		case *syntax.Subshell:
			r.subshell(node.Stmts)
		case *syntax.CmdSubst:
			r.subshell(node.Stmts)
		case *syntax.FuncDecl:
			r.declare(node)
		default:
			r.variables(node)
			return true
		}
		return false
	})
}

func (r *reader) subshell(statements []*syntax.Stmt) {
	r.within(func() {
		for _, statement := range statements {
			r.walk(statement)
		}
	})
}

func (r *reader) declare(declared *syntax.FuncDecl) {
	r.within(func() {
		// It may be called in any folder.
		if r.folder, r.forks = unknown, false; declared.Name != nil {
			r.function = declared.Name.Value
		}
		r.walk(declared.Body)
	})
}

// outputOf reads a part of the script, and returns what stands for the text that it yields.
func (r *reader) outputOf(node syntax.Node) string {
	before := r.downloads
	r.within(func() { r.walk(node) })
	if r.downloads > before || strings.Contains(r.input, downloaded) {
		return downloaded
	}
	return unknown
}

func (r *reader) statement(statement *syntax.Stmt) {
	input, forks := r.input, r.forks
	r.forks = forks || statement.Background
	for _, redirect := range statement.Redirs {
		r.redirect(redirect)
	}
	if statement.Cmd != nil {
		r.walk(statement.Cmd)
	}
	r.input, r.forks = input, forks
}

func (r *reader) redirect(redirect *syntax.Redirect) {
	if redirect.Hdoc != nil {
		r.input = r.document(redirect)
		return
	}
	for _, target := range r.fields(redirect.Word) {
		switch redirect.Op {
		case syntax.WordHdoc:
			r.input = target
		case syntax.RdrIn, syntax.DplIn:
			r.input = unknown + target
			r.mentions(target)
		case syntax.Hdoc, syntax.DashHdoc:
		default:
			r.writes(target)
		}
	}
}

// forksWithoutEnd reports whether a function starts a process that comes back to that function.
func (r *reader) forksWithoutEnd() bool {
	for function, calls := range r.calls {
		ahead := slices.DeleteFunc(slices.Clone(calls), func(c call) bool { return !c.forks })
		for seen := map[string]bool{}; len(ahead) > 0; ahead = ahead[1:] {
			if name := ahead[0].name; name == function {
				return true
			} else if !seen[name] {
				seen[name], ahead = true, append(ahead, r.calls[name]...)
			}
		}
	}
	return false
}
