package watch

import (
	"strings"

	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/gate"
	"outrigger/wasm/http"
)

const (
	// MaxLines and MaxBytes bound what is watched. extension/page/watch/lines.ts stops reading just past them.
	MaxLines = 3000
	MaxBytes = 200_000
	// A page with more text than wallBytes is no wall, whatever it says.
	wallBytes = 1200
)

var (
	errSignIn  = i18n.Fail("watch_sign_in", "The site asks you to sign in. Open the page and sign in, and the watch goes on.", "网站要求登录。请打开页面并登录，监视会自动继续。")
	errCaptcha = i18n.Fail("watch_captcha", "The site asks for a CAPTCHA. Open the page and answer it, or check less often.", "网站要求输入验证码。请打开页面完成验证，或降低检查频率。")
	errMissing = i18n.Fail("watch_missing", "The element that you picked is no longer on the page. Edit the watch to pick it again.", "页面上已找不到所选元素。请编辑此监视并重新选取。")
	errBroken  = i18n.Fail("watch_broken", "The page is empty, or shows an error. It will be tried again.", "页面为空或显示错误，稍后会重试。")
	errLarge   = i18n.Fail("watch_large", "The page has over 3,000 lines or 200 KB of text. Pick a part of it.", "页面文本超过 3,000 行或 200 KB，请选取其中一部分。")

	captchaWords = pattern(`captcha|(?:you are|you're|are you) (?:a )?human|not a robot|unusual traffic|checking your browser|安全验证|人机验证`)
	signInWords  = pattern(`(?:sign|log) ?in (?:to (?:continue|read|view|see)|required|again)|please (?:sign|log) ?in|session (?:has )?expired|请(?:先|重新)?登录`)
	errorWords   = pattern(`something went wrong|(?:service|temporarily) unavailable\.?$|internal server error|bad gateway|(?:down for|under) maintenance|page not found|服务器错误|系统维护`)
)

// signs are what a page shows that may stand in its content's way. Those that the baseline had too mean nothing.
type signs struct {
	Password   bool `json:"password,omitempty"`
	SignInLink bool `json:"signInLink,omitempty"`
	Captcha    bool `json:"captcha,omitempty"`
	Broken     bool `json:"broken,omitempty"`
}

func signsOf(page wire.PageReading) signs {
	text := strings.Join(page.Lines, "\n")
	short := len(text) < wallBytes
	return signs{
		Password:   page.Password || short && signInWords().MatchString(text),
		SignInLink: page.SignInLink,
		Captcha:    short && (page.Captcha || captchaWords().MatchString(text)),
		Broken:     len(page.Lines) <= 5 && errorWords().MatchString(text),
	}
}

// obstacle returns why a reading is not the watched content. usual is nil until there is a baseline.
func obstacle(given wire.NewWatch, page wire.PageReading, usual *signs) *i18n.Problem {
	shown, failed := signsOf(page), page.Status >= http.StatusBadRequest
	size := len(strings.Join(page.Lines, "\n"))
	if usual == nil {
		// A page may well have a sign-in box or a form's CAPTCHA beside what is watched.
		arrived := gate.WithoutQuery(page.URL) == gate.WithoutQuery(given.URL)
		found := given.Part != nil && !page.Missing
		usual = &signs{SignInLink: true, Password: arrived && (found || size >= wallBytes), Captcha: found}
	}
	switch {
	case page.Error != "":
		return i18n.Fail("watch_network", "The page did not load. Check its address and your connection.", "页面未能加载，请检查网址和网络连接。")
	case gate.ScopeOf(page.URL) != gate.ScopeOf(given.URL):
		return &i18n.Problem{Code: "watch_moved", Message: i18n.T(
			"The page leads to %s, perhaps to sign in. Open it and sign in, or watch its new address.", "页面跳转到了 %s，可能需要登录。请打开并登录，或改为监视新网址。").With(gate.ScopeOf(page.URL))}
	case page.Status == http.StatusUnauthorized || shown.Password && !usual.Password || shown.SignInLink && !usual.SignInLink:
		return errSignIn
	case shown.Captcha && (failed || !usual.Captcha):
		return errCaptcha
	case failed:
		return &i18n.Problem{Code: "watch_http", Message: i18n.T("The site answered with error %d. It will be tried again.", "网站返回错误 %d，稍后会重试。").With(page.Status)}
	case page.Missing:
		return errMissing
	case given.Part == nil && (size == 0 || shown.Broken):
		return errBroken
	case len(page.Lines) > MaxLines || size > MaxBytes:
		return errLarge
	}
	return nil
}
