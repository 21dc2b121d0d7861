package mask

import (
	"slices"
	"strings"
)

var fileEndings = []string{"png", "jpg", "jpeg", "gif", "webp", "svg", "avif", "js", "css", "json"}

// findEmails finds mail addresses, and the passwords in URLs, which also end with an "@".
func findEmails(text string, found func(Span)) {
	for at := range len(text) {
		if text[at] != '@' {
			continue
		}
		if user := skipBack(text, at, func(c byte) bool { return c > ' ' && !among("/@", c) }); strings.HasSuffix(text[:user], "://") {
			if colon := strings.IndexByte(text[user:at], ':'); colon >= 0 {
				found(Span{user + colon + 1, at, Key})
				continue
			}
		}
		from := skipBack(text, at, func(c byte) bool { return isAlnum(c) || among("._+-'", c) })
		from = skip(text[:at], from, func(c byte) bool { return !isAlnum(c) })
		domain := strings.TrimRight(text[at+1:skip(text, at+1, func(c byte) bool { return isAlnum(c) || among(".-", c) })], ".-")
		dot := strings.LastIndexByte(domain, '.')
		ending := domain[dot+1:]
		if from < at && dot > 0 && count(ending, isLetter) >= 2 && isLetter(ending[0]) && !slices.Contains(fileEndings, ending) && text[from:at] != "git" {
			found(Span{from, at + 1 + len(domain), Email})
		}
	}
}

// keyPrefixes start the keys of well-known services.
var keyPrefixes = []string{
	"sk-", "sk_", "rk_live_", "rk_test_", "whsec_", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "xox", "xapp-", "xai-", "gsk_",
	"hf_", "npm_", "pypi-", "AKIA", "ASIA", "AIza", "ya29.", "LTAI", "AKID", "SG.", "dop_v1_", "shpat_", "pplx-", "nvapi-",
}

const shortestKey = 20

func inKey(c byte) bool { return isAlnum(c) || c == '_' || c == '-' }

// looksRandom tells a key from words that are joined by dashes.
func looksRandom(token string) bool {
	changes := 0
	for i := 1; i < len(token); i++ {
		a, b := token[i-1], token[i]
		if isAlnum(a) && isAlnum(b) && (isDigit(a) != isDigit(b) || isLower(a) && isUpper(b)) {
			changes++
		}
	}
	return changes >= 3 || len(token) == shortestKey && count(token, isLower) == 0
}

// findKeys finds keys by their prefixes, JSON Web Tokens, bearer tokens and private keys.
func findKeys(text string, found func(Span)) {
	for at := 0; at < len(text); at++ {
		if !isAlnum(text[at]) {
			continue
		}
		from := at
		if at = skip(text, from, inKey); at-from < shortestKey && byteAt(text, at) != '.' {
			continue
		}
		starts := func(prefix string) bool { return strings.HasPrefix(text[from:], prefix) }
		dotted := starts("eyJ") || starts("ya29.") || starts("SG.") || from >= 7 && strings.EqualFold(text[from-7:from], "bearer ")
		if dotted {
			at = skip(text, from, func(c byte) bool { return inKey(c) || among(".+/=", c) })
		}
		token := strings.TrimRight(text[from:at], ".")
		if len(token) >= shortestKey && (dotted || slices.ContainsFunc(keyPrefixes, starts)) && looksRandom(token) {
			found(Span{from, from + len(token), Key})
		}
	}
	findPrivateKeys(text, found)
}

func findPrivateKeys(text string, found func(Span)) {
	const mark = "PRIVATE KEY-----"
	for at := 0; ; {
		next := strings.Index(text[at:], mark)
		if next < 0 {
			return
		}
		from := skipBack(text, at+next, func(c byte) bool { return isUpper(c) || c == ' ' })
		if at += next + len(mark); !strings.HasPrefix(text[from:], "BEGIN") {
			continue
		}
		// A key that is cut short ends where its lines do.
		if end := strings.Index(text[at:], mark); end >= 0 {
			at += end + len(mark)
		} else {
			at = skip(text, at, func(c byte) bool { return isAlnum(c) || among("+/=\r\n", c) })
		}
		found(Span{skipBack(text, from, func(c byte) bool { return c == '-' }), at, Key})
	}
}
