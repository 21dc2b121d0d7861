package skills

import (
	"context"
	"io"
	"path"
	"strings"
	"time"

	"outrigger/shared/lazy"
	"outrigger/shared/weburl"
	"outrigger/wasm/http"
)

const fetchTime = 2 * time.Minute

// githubPage is the page that shows a file, which is what people copy the address of.
var githubPage = lazy.Regexp(`^https://github\.com/([^/]+/[^/]+)/blob/([^?#]+).*`)

// webPage is how a page starts. A server's word for the type is no guide: some call every file HTML.
var webPage = lazy.Regexp(`(?i)^\s*<(!doctype html|html|head|script|iframe|h1|div|font|table|a|style|title|b|body|br|p|!--)[ >]`)

// Fetch downloads a SKILL.md or a ZIP, and unpacks it.
func Fetch(ctx context.Context, client *http.Client, typed string) ([]Bundle, error) {
	address, ok := weburl.Parse(githubPage().ReplaceAllString(strings.TrimSpace(typed), "https://raw.githubusercontent.com/$1/$2"))
	if !ok {
		return nil, invalid("Enter an address that starts with https:// or http://.", "请输入以 https:// 或 http:// 开头的地址。")
	}
	unreachable := invalid("Nothing could be downloaded from %s. Check the address and your connection.", "无法从 %s 下载。请检查地址和网络连接。", address.Host)
	ctx, cancel := context.WithTimeout(ctx, fetchTime)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, unreachable
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, unreachable
	}
	defer response.Body.Close()
	switch {
	case response.StatusCode != http.StatusOK:
		return nil, invalid("%s answered with status %d. Check the address, or download the file and import that.",
			"%s 返回状态 %d。请检查地址，或下载文件后再导入。", address.Host, response.StatusCode)
	case response.ContentLength > MaxImportBytes:
		return nil, ProblemLargeImport
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, MaxImportBytes+1))
	switch {
	case err != nil:
		return nil, unreachable
	case len(data) > MaxImportBytes:
		return nil, ProblemLargeImport
	case webPage().Match(data[:min(len(data), 512)]):
		return nil, invalid("That address is a web page. Give the address of a SKILL.md or a ZIP itself.", "该地址是网页。请提供 SKILL.md 或 ZIP 文件本身的地址。")
	}
	return Unpack(path.Base(address.Path), data)
}
