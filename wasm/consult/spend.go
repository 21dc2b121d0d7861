package consult

import (
	"cmp"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/wasm/llm"
	"outrigger/wasm/run"
)

// bytesPerToken is only for showing usage that a provider did not report.
const bytesPerToken = 4

func problemCap(limit i18n.Text) *i18n.Problem {
	return i18n.FailInSettings("spend_limit",
		"The next request would take this run past its cap of %s. Resume it, or raise the cap in settings.",
		"下一次请求将超出本次运行 %s 的上限。可以继续运行，或在设置中提高上限。", limit)
}

// usageOf returns what a request used: as reported, or else estimated, and priced.
func usageOf(endpoint settings.Endpoint, request llm.Request, reply llm.Reply) events.Usage {
	usage := reply.Usage
	if usage == (events.Usage{}) {
		guess := func(text string) int { return (len(text) + bytesPerToken - 1) / bytesPerToken }
		usage = events.Usage{Input: RequestSize(request, guess), Output: messageSize(reply.Text+reply.Reasoning, reply.Calls, guess), Estimated: true}
	}
	usage.Requests, usage.Cost = 1, costOf(usage, llm.PricesOf(endpoint))
	return usage
}

func costOf(usage events.Usage, prices *settings.Prices) float64 {
	if prices == nil {
		return 0
	}
	cached, written := *cmp.Or(prices.Cached, &prices.Input), *cmp.Or(prices.CacheWrite, &prices.Input)
	fresh := max(usage.Input-usage.Cached-usage.CacheWrite, 0)
	return (float64(fresh)*prices.Input + float64(usage.Cached)*cached + float64(usage.CacheWrite)*written + float64(usage.Output)*prices.Output) / 1e6
}

// afford refuses a request whose input, taken as uncached, would take the run past a cap.
func afford(r run.Handle, endpoint settings.Endpoint, request llm.Request) error {
	limits, spent := r.Settings().Limits, r.State().Run.Usage
	check := func(size Measure) error {
		next := events.Usage{Input: RequestSize(request, size)}
		switch {
		case limits.RunTokens > 0 && spent.Input+spent.Output+next.Input > limits.RunTokens:
			return problemCap(i18n.T("%d tokens", "%d 个 token").With(limits.RunTokens))
		case limits.RunCost > 0 && spent.Cost+costOf(next, llm.PricesOf(endpoint)) > limits.RunCost:
			return problemCap(i18n.T("%g in cost", "费用 %g").With(limits.RunCost))
		default:
			return nil
		}
	}
	if check(InBytes) == nil {
		return nil
	}
	return check(r.Counter().Count)
}
