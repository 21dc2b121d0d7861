// Package signin has what a saved sign-in is: its checks, its site, its one-time codes and the stand-ins that name it.
package signin

import (
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"outrigger/shared/i18n"
	"outrigger/shared/lazy"
	"outrigger/shared/wire"
	"outrigger/wasm/gate"
)

const (
	maxSignIns   = 200
	maxNameRunes = 40
	maxIDBytes   = 100
	maxSiteBytes = 300
	maxTextRunes = 256
	// A shorter password could not be hidden without blanking much of every page.
	minPasswordRunes = 4
)

var wholeName = lazy.Regexp(`^` + namePattern + `$`)

// SignIn is a stored format: fields are only ever added.
type SignIn struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Site is an origin.
	Site     string `json:"site"`
	User     string `json:"user"`
	Password string `json:"password"`
	TOTP     *TOTP  `json:"totp,omitempty"`
	Lent     bool   `json:"lent,omitempty"`
}

// Info leaves out the secrets.
func (s SignIn) Info() wire.SignInInfo {
	return wire.SignInInfo{ID: s.ID, Name: s.Name, Site: s.Site, User: s.User, HasCode: s.TOTP != nil, Lent: s.Lent}
}

// Origins are where it may be typed: its site, with or without "www.", over https or else as it was saved.
func (s SignIn) Origins() []string {
	site := gate.ScopeOf(s.Site)
	origins := []string{"https://" + site, "https://www." + site}
	if strings.HasPrefix(s.Site, "http://") {
		origins = append(origins, "http://"+site, "http://www."+site)
	}
	return origins
}

// Fits reports whether it may be typed into a document at that address.
func (s SignIn) Fits(address string) bool {
	return slices.ContainsFunc(s.Origins(), func(origin string) bool { return address == origin || strings.HasPrefix(address, origin+"/") })
}

// List is the saved sign-ins.
type List []SignIn

// Named ignores case, and returns nil if there is none.
func (l List) Named(name string) *SignIn {
	if at := slices.IndexFunc(l, func(each SignIn) bool { return strings.EqualFold(each.Name, name) }); at >= 0 {
		return &l[at]
	}
	return nil
}

// Without returns a copy that lacks the sign-in with that ID.
func (l List) Without(id string) List {
	return slices.DeleteFunc(slices.Clone(l), func(each SignIn) bool { return each.ID == id })
}

// With returns a copy that has the draft, or what is wrong with that.
func (l List) With(draft wire.SignInDraft) (List, error) {
	next, at := slices.Clone(l), slices.IndexFunc(l, func(each SignIn) bool { return each.ID == draft.Info.ID })
	if at < 0 {
		next, at = append(next, SignIn{}), len(l)
	}
	made, err := next[at].changedBy(draft)
	switch next[at] = made; {
	case err != nil:
		return nil, err
	case l.Without(made.ID).Named(made.Name) != nil:
		return nil, invalid("Another sign-in is called %s. Choose a different name.", "已有名为 %s 的登录信息，请换一个名称。", made.Name)
	case len(next) > maxSignIns:
		return nil, invalid("There is room for %d sign-ins. Remove one first.", "最多可保存 %d 条登录信息，请先删除一条。", maxSignIns)
	}
	return next, nil
}

func invalid(en, zh string, args ...any) error { return i18n.Fail("bad_sign_in", en, zh, args...) }

func (s SignIn) changedBy(draft wire.SignInDraft) (next SignIn, err error) {
	info := draft.Info
	next = SignIn{ID: info.ID, Name: strings.TrimSpace(info.Name), User: strings.TrimSpace(info.User), Password: draft.Password, Lent: info.Lent}
	if next.ID == "" || len(next.ID) > maxIDBytes || !wholeName().MatchString(next.Name) || utf8.RuneCountInString(next.Name) > maxNameRunes {
		return next, invalid("Give it a name of up to %d letters, digits, - or _, with no spaces, as in work-mail.",
			"请填写名称：最多 %d 个文字、数字、- 或 _，不含空格，例如 work-mail。", maxNameRunes)
	}
	if next.Site, err = originOf(info.Site); err != nil {
		return next, err
	}
	if strings.TrimSpace(draft.TOTP) != "" {
		if next.TOTP, err = ParseTOTP(draft.TOTP); err != nil {
			return next, err
		}
	}
	keepsPassword, keepsCode := next.Password == "" && s.Password != "", next.TOTP == nil && info.HasCode && s.TOTP != nil
	// Otherwise whoever can edit a sign-in could have it typed into a site of their own.
	if (keepsPassword || keepsCode) && !s.Fits(next.Site) {
		return next, invalid("The site has changed, so enter the password again, and the TOTP secret if it has one.", "网站已更改，请重新输入密码；如有 TOTP 密钥，也请重新输入。")
	}
	if keepsPassword {
		next.Password = s.Password
	}
	if keepsCode {
		next.TOTP = s.TOTP
	}
	switch length := utf8.RuneCountInString(next.Password); {
	case length > maxTextRunes || utf8.RuneCountInString(strings.TrimSpace(next.Password)) < minPasswordRunes:
		return next, invalid("Enter a password of %d to %d characters.", "请输入 %d 到 %d 个字符的密码。", minPasswordRunes, maxTextRunes)
	case utf8.RuneCountInString(next.User) > maxTextRunes:
		return next, invalid("A user name may have %d characters. Shorten it.", "用户名最多 %d 个字符，请缩短。", maxTextRunes)
	case strings.ContainsFunc(next.User+next.Password, unicode.IsControl):
		return next, invalid("The user name or the password holds a tab or a line break. Copy it again.", "用户名或密码中含有制表符或换行，请重新复制。")
	}
	return next, nil
}

// originOf takes a host, or the address of any page. With no scheme it is https, except on this computer.
func originOf(given string) (string, error) {
	given = strings.TrimSpace(given)
	if !strings.Contains(given, "://") {
		scheme := "https://"
		if loopback().MatchString(given) {
			scheme = "http://"
		}
		given = scheme + given
	}
	address, err := gate.Address(given)
	parsed, _ := url.Parse(address) // Address has parsed it
	if err != nil || len(parsed.Host) > maxSiteBytes {
		return "", invalid("Enter the site's address, as in example.com or http://intranet:8080.", "请输入网站地址，例如 example.com 或 http://intranet:8080。")
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme]
	return parsed.Scheme + "://" + strings.TrimSuffix(parsed.Host, usualPort), nil
}

var loopback = lazy.Regexp(`(?i)^(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?([/?#]|$)`)
