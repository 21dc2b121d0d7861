package budget

import "strings"

// ReadAheadBytes is how much text to fetch for each token of a page.
const ReadAheadBytes = 8

// FirstPage returns a start of text within limit tokens, which ends at a line's end if one is near.
// It is empty only if text is.
func (c *Counter) FirstPage(text string, limit int) string {
	if c.Fits(text, limit) {
		return text
	}
	page := c.take(text, max(limit, leastTokens), fromStart)
	if end := strings.LastIndexByte(page, '\n') + 1; end > len(page)*3/4 && page != text {
		return page[:end]
	}
	return page
}

// leastShare is the fewest tokens worth reading of a tab or a file.
const leastShare = 200

// Share is the tokens for each of so many tabs and files that go with one message.
func (b Budget) Share(among int) int { return min(b.Page(), max(b.Result()/among, leastShare)) }
