package workflow

import (
	"net/url"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/lazy"
)

func escaperFor(tool, argument string, powerShell bool) escaper {
	switch {
	case tool == catalog.AgentExec && argument == "command" && powerShell:
		return forPowerShell
	case tool == catalog.AgentExec && argument == "command":
		return forBash
	case argument == "url":
		return forAddress
	default:
		return verbatim
	}
}

// forAddress keeps a value within its part of an address. One that starts the address is the address.
func forAddress(before, value string) (string, error) {
	switch {
	case strings.ContainsAny(before, "?#"):
		return url.QueryEscape(value), nil
	case origin(before) != before:
		return (&url.URL{Path: value}).EscapedPath(), nil
	default:
		return value, nil
	}
}

var originPart = lazy.Regexp(`^(?:\w+://)?[^/?#]*`)

func origin(address string) string { return originPart().FindString(address) }

// unquotable finds the places where a shell reads quotes by other rules: backticks, here-documents, arithmetic, comments.
var unquotable = lazy.Regexp("`|<<|\\$'|\\(\\(|\\$\\[|\\$\\{[^}]*$|(^|\\s)#[^\n]*$|[$\\\\]$|@[\"']\\s*\n")

var errUnquotable = invalid("a value cannot be kept as one argument at that place in the command. Move it out of backticks, here-documents, arithmetic and comments.",
	"在命令的该位置无法保证取值是单个参数。请不要把它放在反引号、here-document、算术表达式或注释中。")

// openQuote returns the quote that a command's text ends within, or 0.
func openQuote(command string, escape byte) (quote byte) {
	var outer []byte
	for i := 0; i < len(command); i++ {
		switch c := command[i]; {
		case c == quote:
			quote = 0
		case quote == '\'':
		case c == escape:
			i++
		case c == '(' && (quote == 0 || command[i-1] == '$'):
			outer, quote = append(outer, quote), 0
		case quote != 0:
		case c == ')' && len(outer) > 0:
			quote, outer = outer[len(outer)-1], outer[:len(outer)-1]
		case c == '\'' || c == '"':
			quote = c
		case c == '#' && (i == 0 || strings.IndexByte(" \t\n;", command[i-1]) >= 0):
			for i < len(command) && command[i] != '\n' {
				i++
			}
		}
	}
	return quote
}

func forBash(before, value string) (string, error) {
	if unquotable().MatchString(before) {
		return "", errUnquotable
	}
	value = strings.ReplaceAll(value, "'", `'\''`)
	switch openQuote(before, '\\') {
	case '\'':
		return value, nil
	case '"':
		return `"'` + value + `'"`, nil
	default:
		return "'" + value + "'", nil
	}
}

// PowerShell takes typographic quotes for plain ones.
var (
	singleQuotes = lazy.Regexp("['‘’‚‛]")
	expanded     = lazy.Regexp("[`$\"“”„]")
)

func forPowerShell(before, value string) (string, error) {
	switch quote := openQuote(before, '`'); {
	case unquotable().MatchString(strings.ReplaceAll(before, `\`, "/")):
		return "", errUnquotable
	case quote == '"':
		return expanded().ReplaceAllString(value, "`$0"), nil
	case quote == '\'':
		return singleQuotes().ReplaceAllString(value, "$0$0"), nil
	default:
		return "'" + singleQuotes().ReplaceAllString(value, "$0$0") + "'", nil
	}
}
