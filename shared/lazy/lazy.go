// Package lazy keeps work out of the core's start, which the user waits for each time Chrome has stopped the worker.
package lazy

import (
	"regexp"
	"runtime"
	"sync"
)

// Regexp returns a pattern that the browser compiles at its first use. Elsewhere it is compiled now, so that a mistake in
// any pattern fails its package's tests.
func Regexp(pattern string) func() *regexp.Regexp {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
	if runtime.GOOS != "js" {
		compiled()
	}
	return compiled
}
