package chat

import (
	"strings"

	"outrigger/shared/lazy"
)

var (
	dataTag    = lazy.Regexp(`(?i)<(\s*/?\s*data\b)`)
	escapedTag = lazy.Regexp(`(?i)&lt;(\s*/?\s*data\b)`)
)

// AsData marks outside text, which cannot close the mark itself.
func AsData(text string) string {
	return "<data>\n" + dataTag().ReplaceAllString(text, "&lt;$1") + "\n</data>"
}

var dataBlock = lazy.Regexp(`(?s)<data>.*?(</data>|$)`)

// Advises reports whether our own words in the call's result, and not a page's, name the tool.
func (c *Call) Advises(tool string) bool {
	return c.Result != nil && strings.Contains(c.Result.Text, tool) && strings.Contains(dataBlock().ReplaceAllString(c.Result.Text, " "), tool)
}
