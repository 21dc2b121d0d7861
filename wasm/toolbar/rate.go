package toolbar

import (
	"slices"
	"sync"
	"time"

	"outrigger/shared/i18n"
)

const perMinute = 20

var errTooFast = refusal("too_fast", i18n.T(
	"The toolbar takes %d requests a minute from one tab. Wait a moment and try again.", "每个标签页每分钟最多可发起 %d 次工具栏请求，请稍后再试。").With(perMinute))

type use struct {
	tab int
	at  time.Time
}

// Rate limits how often each tab may spend tokens or open something. Its zero value is ready.
type Rate struct {
	mu     sync.Mutex
	recent []use
}

// Take counts one use, or refuses it.
func (r *Rate) Take(tab int, now time.Time) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.recent = slices.DeleteFunc(r.recent, func(each use) bool { return now.Sub(each.at) >= time.Minute })
	used := 0
	for _, each := range r.recent {
		if each.tab == tab {
			used++
		}
	}
	if used >= perMinute {
		return errTooFast
	}
	r.recent = append(r.recent, use{tab, now})
	return nil
}
