// Package update replaces agentd's program with a newer, signed release.
package update

import (
	"context"
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/mod/semver"

	"outrigger/agentd/config"
	"outrigger/shared/i18n"
)

const (
	format           = 1
	maxManifestBytes = 1 << 20
	maxProgramBytes  = 200 << 20
)

// Release is the manifest at updateUrl. Its Ed25519 signature, in base64, is at the same address plus ".sig".
type Release struct {
	Format  int    `json:"format"`
	Version string `json:"version"`
	// Files is keyed like "linux-amd64".
	Files map[string]File `json:"files"`
}

type File struct {
	// URL may be relative to the manifest's.
	URL    string `json:"url"`
	SHA256 string `json:"sha256"`
}

// fetchRelease believes nothing in the manifest until its signature holds.
func fetchRelease(ctx context.Context, address url.URL, publicKey string) (release Release, err error) {
	key, err := config.ParsePublicKey(publicKey)
	if err != nil {
		return release, err
	}
	manifest, err := fetchSmall(ctx, &address)
	if err != nil {
		return release, err
	}
	address.Path, address.RawPath = address.Path+".sig", address.EscapedPath()+".sig"
	encoded, err := fetchSmall(ctx, &address)
	if err != nil {
		return release, err
	}
	signature, _ := base64.StdEncoding.DecodeString(strings.TrimSpace(string(encoded)))
	if !ed25519.Verify(key, manifest, signature) {
		return release, failure(i18n.T("The release is not signed by updatePublicKey. Check the key and updateUrl.", "该版本的签名与 updatePublicKey 不符。请检查公钥和 updateUrl。"), nil)
	}
	if err := json.Unmarshal(manifest, &release); err != nil || release.Format != format || !semver.IsValid("v"+release.Version) {
		return release, failure(i18n.T("This agentd cannot read the release's manifest. Install the release by hand.", "此 agentd 无法读取该版本的清单。请手动安装。"), err)
	}
	return release, nil
}

func fetchSmall(ctx context.Context, address *url.URL) ([]byte, error) {
	body, err := fetch(ctx, address)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	return io.ReadAll(io.LimitReader(body, maxManifestBytes))
}

func fetch(ctx context.Context, address *url.URL) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err == nil && response.StatusCode != http.StatusOK {
		response.Body.Close()
		err = fmt.Errorf("%s answered %s", address.Redacted(), response.Status)
	}
	if err != nil {
		return nil, failure(i18n.T("The release could not be downloaded. Check updateUrl and the network.", "无法下载该版本。请检查 updateUrl 和网络。"), err)
	}
	return response.Body, nil
}
