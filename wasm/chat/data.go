package chat

import "regexp"

var (
	dataTag    = regexp.MustCompile(`(?i)<(\s*/?\s*data\b)`)
	escapedTag = regexp.MustCompile(`(?i)&lt;(\s*/?\s*data\b)`)
)

// AsData marks outside text, which cannot close the mark itself.
func AsData(text string) string {
	return "<data>\n" + dataTag.ReplaceAllString(text, "&lt;$1") + "\n</data>"
}
