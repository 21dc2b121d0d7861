package audit

import (
	"regexp"
	"strings"
)

const (
	maxText = 4000
	value   = `(?:"[^"]*"|'[^']*'|[^\s"'&;]+)`
	naming  = `[\w-]*(?:token|secret|passw(?:or)?d|passphrase|pwd|credentials?|api[_-]?key|[_-]key|[_-]pass)`
)

// In each pattern, the groups are kept and the rest is the secret.
var secrets = []*regexp.Regexp{
	regexp.MustCompile(`(?i)((?:authorization|cookie):\s*)[^"'\n]+`),
	regexp.MustCompile(`(?i)(\bbearer\s+)[\w.~+/=-]+`),
	regexp.MustCompile(`(?i)(` + naming + `\w*=|` + naming + `["']?:\s*|--` + naming + `\s+)` + value),
	regexp.MustCompile(`(://[^\s/:@]*:)[^\s/@]+(@)`),
	regexp.MustCompile(`((?:\s-u|--user)[ =]?["']?[^\s:]+:)[^\s"']+`),
	regexp.MustCompile(`(\b(?:mysql\w*|mariadb)\b[^|;&\n]*\s-p|\bsshpass\s+-p\s*)` + value),
	regexp.MustCompile(`()\b(?:sk-|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|AKIA|AIza|eyJ|otr_)[\w.-]{16,}`),
}

// redact hides what looks like a password, key or token.
func redact(text string) string {
	if len(text) > maxText {
		text = strings.ToValidUTF8(text[:maxText], "") + "…"
	}
	for _, secret := range secrets {
		text = secret.ReplaceAllString(text, "${1}***${2}")
	}
	return text
}
