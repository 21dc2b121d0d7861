package llm

import (
	"strconv"
	"time"

	"outrigger/shared/lazy"
	"outrigger/wasm/http"
)

var (
	statedWait       = lazy.Regexp(`(?i)(?:retryDelay\W+|(?:retry|try again) in )((?:[\d.]+(?:ms|[hms]))+)\b`)
	statedAffordable = lazy.Regexp(`can only afford (\d{1,9})`)
	tellsDailyQuota  = words(`quotaId\W+\w*PerDay`)
	// DashScope gives its limit on tokens a minute OpenAI's code and words for an empty account. Only its link differs.
	tellsThrottle      = words(`error-code#(token|rate)-limit|allocated quota exceeded`)
	tellsFreeQuotaGone = words(`free (allocated quota|tier)`)
)

// readLimits takes what a body says of the account's limits. It goes by the text, as proxies quote their provider's JSON
// inside their own message.
func (e *serverError) readLimits(body string) {
	if stated := statedWait().FindStringSubmatch(body); stated != nil {
		if wait, err := time.ParseDuration(stated[1]); err == nil {
			// Gemini rounds down.
			e.retryAfter = wait + time.Second
		}
	}
	if stated := statedAffordable().FindStringSubmatch(body); stated != nil {
		e.affordable, _ = strconv.Atoi(stated[1]) // digits
	}
	e.daily = tellsDailyQuota(body)
}

// isThrottle is true of a limit that passes, although its code says that the credit has run out.
func (e *serverError) isThrottle() bool {
	return e.status != http.StatusPaymentRequired && tellsThrottle(e.clues) && !tellsFreeQuotaGone(e.clues)
}
