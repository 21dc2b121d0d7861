package llm

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"outrigger/shared/i18n"
	"outrigger/wasm/http"
)

// The codes of this package's Problems.
const (
	codeBadAddress   = "badAddress"
	codeBadKey       = "badKey"
	codeForbidden    = "forbidden"
	codeWrongPath    = "wrongPath"
	codeUnknownModel = "unknownModel"
	codeUnreachable  = "unreachable"
	codeNoCredit     = "noCredit"
	codeNoTools      = "noTools"
	codeNoMemory     = "noMemory"
	codeNoVision     = "noVision"
	codeOverflow     = "overflow"
	codeRateLimited  = "rateLimited"
	codeServer       = "serverError"
	codeTimeout      = "timeout"
	codeCut          = "cut"
	codeTooLarge     = "tooLarge"
	codeFiltered     = "filtered"
	codeRejected     = "rejected"
)

// fault is a failed attempt, explained.
type fault struct {
	*i18n.Problem
	// brief names the cause while we try again. It is zero where another try would not help.
	brief i18n.Text
}

func (f fault) asError() error {
	if f.Code == codeOverflow {
		return fmt.Errorf("%w: %w", ErrOverflow, f.Problem)
	}
	return f.Problem
}

func problem(code string, message i18n.Text) *i18n.Problem {
	return &i18n.Problem{Code: code, Message: message}
}

func settingsProblem(code string, message i18n.Text) *i18n.Problem {
	return &i18n.Problem{Code: code, Message: message, InSettings: true}
}

func diagnose(err error, to target, model string) fault {
	if refusal, ok := errors.AsType[*serverError](err); ok && to.gateway && refusal.own.Code != "" {
		return explainGateway(refusal)
	}
	// The client itself refused to send it.
	if refused, ok := errors.AsType[*i18n.Problem](err); ok {
		return fault{Problem: refused}
	}
	found := explain(err, to, model)
	// A browser gives these words whatever the cause, so they would tell the user nothing.
	if !strings.HasSuffix(err.Error(), "TypeError: Failed to fetch") {
		found.Detail = quote(err.Error(), to.key)
	}
	return found
}

func explain(err error, to target, model string) fault {
	if refusal, ok := errors.AsType[*serverError](err); ok {
		return explainRefusal(refusal, to, model)
	}
	host := to.base.Host
	switch {
	case errors.Is(err, errUnreachable):
		return fault{settingsProblem(codeUnreachable, sayUnreachable.With(host)), briefUnreachable.With(host)}
	case errors.Is(err, errTimeout):
		return fault{settingsProblem(codeTimeout, sayTimeout.With(host)), briefTimeout}
	case errors.Is(err, errCut):
		return fault{problem(codeCut, sayCut.With(host)), briefCut}
	case errors.Is(err, errForeign):
		return fault{Problem: wrongPath(to)}
	case errors.Is(err, errTooLarge):
		return fault{Problem: problem(codeTooLarge, sayTooLarge.With(maxResponseBytes>>20, maxCalls))}
	case errors.Is(err, errFiltered):
		return fault{Problem: problem(codeFiltered, sayFiltered)}
	}
	return fault{Problem: i18n.AsProblem(err)}
}

func wrongPath(to target) *i18n.Problem {
	return settingsProblem(codeWrongPath, sayWrongPath.With(to.base.Scheme+"://"+to.base.Host+to.base.Path))
}

var (
	tellsOverflow = words(`(prompt|input|request|messages?|conversation) (is |are |was )?too long|too long for|` +
		`context.(window|length|size|limit)|input token count|maximum prompt length|model token limit|n_keep.{0,20}n_ctx|` +
		`reduce the length|range of input length|request_too_large|prompt exceeds max length|prompt ?超长`)
	tellsNoCredit = words(`insufficient.(quota|balance|credits|funds)|credit balance|out of credits|arrearage|余额不足`)
	tellsBadKey   = words(`(invalid|incorrect|missing|valid).{0,12}api.?key|api.?key.{0,12}(invalid|not valid|expired)`)
	tellsNoTools  = words(`(not|n't) support (tool|function)|(tools?|tool.(use|calling|calls)|function.calling).{0,20}` +
		`(not (supported|enabled)|unsupported)|no endpoints.*tool|enable-auto-tool-choice|--jinja`)
	tellsNoVision = words(`(not|n't) support (image|vision|multimodal)|(images?|image.(url|input)|vision).{0,20}` +
		`(not supported|unsupported|only supported)|unknown variant .image_url|no endpoints.*image|not a multimodal`)
	tellsNoModel = words(`\bmodel\b.{0,120}(not.found|not.exist|n't exist)|model_not_found|(unknown|invalid|no such|not a valid|unsupported).model|` +
		`deployment.?not.?found|no models? loaded|^model: |models/\S+ is not found|no endpoints found for|supported api model names|模型不存在`)
	tellsNoMemory = words(`requires more system memory|insufficient system resources|unable to allocate|cudaMalloc failed`)
	tellsNoPath   = words(`unexpected endpoint`)
)

func explainRefusal(refusal *serverError, to target, model string) fault {
	status, clues, host := refusal.status, refusal.clues, to.base.Host
	var found *i18n.Problem
	switch {
	case status == http.StatusPaymentRequired || tellsNoCredit(clues) && !refusal.isThrottle():
		found = settingsProblem(codeNoCredit, sayNoCredit.With(host))
	case refusal.daily:
		found = settingsProblem(codeRateLimited, sayDailyQuota.With(model, host))
	case status == http.StatusTooManyRequests || refusal.isThrottle():
		return transient(refusal, problem(codeRateLimited, sayRateLimited.With(host)), briefRateLimited)
	case status == http.StatusRequestEntityTooLarge || tellsOverflow(clues):
		found = settingsProblem(codeOverflow, sayOverflow.With(model))
	case status == http.StatusUnauthorized && to.key == "":
		found = settingsProblem(codeBadKey, sayNoKey.With(host))
	case status == http.StatusUnauthorized || tellsBadKey(clues):
		found = settingsProblem(codeBadKey, sayBadKey.With(host))
	case tellsNoMemory(clues):
		found = settingsProblem(codeNoMemory, sayNoMemory.With(host, model))
	case tellsNoTools(clues):
		found = settingsProblem(codeNoTools, sayNoTools.With(model))
	case tellsNoVision(clues):
		found = settingsProblem(codeNoVision, sayNoVision.With(model))
	case model != "" && tellsNoModel(clues):
		found = settingsProblem(codeUnknownModel, sayUnknownModel.With(host, model))
	case status == http.StatusForbidden:
		found = settingsProblem(codeForbidden, sayForbidden.With(host))
	case status == http.StatusNotFound || status == http.StatusMethodNotAllowed || status < 400 ||
		refusal.isPage && status == http.StatusNotImplemented || tellsNoPath(clues):
		found = wrongPath(to)
	case status == http.StatusRequestTimeout || status == http.StatusConflict || status >= 500:
		return transient(refusal, problem(codeServer, sayServerError.With(host)), briefServerError)
	default:
		found = settingsProblem(codeRejected, sayRejected.With(host))
	}
	return fault{Problem: found}
}

// transient is a fault worth another try, unless the server asks for too long a pause.
func transient(refusal *serverError, found *i18n.Problem, brief i18n.Text) fault {
	if refusal.retryAfter > maxRetryAfter {
		return fault{Problem: problem(found.Code, sayComeBack.With(brief, int(math.Ceil(refusal.retryAfter.Minutes()))))}
	}
	return fault{found, brief}
}

// quote shortens a server's words and takes the key out of them.
func quote(text, key string) string {
	// A shorter key is a local server's placeholder, and would match ordinary words.
	const minSecret, maxRunes = 4, 400
	if len(key) >= minSecret {
		text = strings.ReplaceAll(text, key, "[key]")
	}
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > maxRunes {
		return string(runes[:maxRunes]) + "…"
	}
	return string(runes)
}
