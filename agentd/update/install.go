package update

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/mod/semver"

	"outrigger/agentd/atomicfile"
	"outrigger/agentd/config"
	"outrigger/agentd/instance"
	"outrigger/shared/daemon"
	"outrigger/shared/i18n"
)

// Platform is this program's key in a release.
const Platform = runtime.GOOS + "-" + runtime.GOARCH

func failure(why i18n.Text, cause error) *i18n.Problem {
	problem := &i18n.Problem{Code: daemon.CodeUpdateFailed, Message: i18n.T("agentd was not updated. %s", "agentd 未更新。%s").With(why)}
	if cause != nil {
		problem.Detail = cause.Error()
	}
	return problem
}

// Install puts the configured release in place of program, if it is newer. On any failure program is as it was.
func Install(ctx context.Context, settings config.Config, program, running string) (daemon.UpdateReply, error) {
	ctx, cancel := context.WithTimeout(ctx, daemon.UpdateTimeout)
	defer cancel()
	reply, err := install(ctx, settings, program, running)
	if _, worded := errors.AsType[*i18n.Problem](err); err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		err = failure(i18n.T("It took over %.0f s. Try again on a faster network.", "用时超过 %.0f 秒。请在更快的网络下重试。").With(daemon.UpdateTimeout.Seconds()), nil)
	} else if err != nil && !worded {
		err = failure(i18n.T("The release could not be saved as %s. Check the network, and that the folder is writable.", "无法将该版本保存为 %s。请检查网络，并确认该文件夹可写。").With(program), err)
	}
	return reply, err
}

func install(ctx context.Context, settings config.Config, program, running string) (reply daemon.UpdateReply, err error) {
	// npm would put its own version back, and takes the files of a package to be as it left them.
	if strings.Contains(filepath.ToSlash(program), "/node_modules/") {
		return reply, failure(i18n.T("npm installed it. Run `npm install -g outrigger-agentd@latest`, then `agentd restart`.",
			"它是通过 npm 安装的。请运行 `npm install -g outrigger-agentd@latest`，然后运行 `agentd restart`。"), nil)
	}
	address, err := url.Parse(settings.UpdateURL)
	if err != nil || settings.UpdateURL == "" || settings.UpdatePublicKey == "" {
		return reply, failure(i18n.T("No release is configured. Set updateUrl and updatePublicKey with `agentd config set`.", "尚未配置发布源。请用 `agentd config set` 设置 updateUrl 和 updatePublicKey。"), nil)
	}
	release, err := fetchRelease(ctx, *address, settings.UpdatePublicKey)
	if err != nil {
		return reply, err
	}
	// An old release is validly signed for ever, so it must not be a way back.
	if semver.Compare("v"+release.Version, "v"+running) <= 0 {
		return daemon.UpdateReply{Message: fmt.Sprintf("agentd %s is up to date.", running), Version: running}, nil
	}
	file, built := release.Files[Platform]
	if address, err = address.Parse(file.URL); err != nil || !built {
		return reply, failure(i18n.T("Release %s has no program for %s. Build it from source.", "版本 %s 没有适用于 %s 的程序。请从源码构建。").With(release.Version, Platform), err)
	}
	// Windows runs only a name that ends in .exe.
	draft := filepath.Join(filepath.Dir(program), ".new-"+filepath.Base(program))
	_ = os.Remove(draft)
	defer os.Remove(draft)
	if err := download(ctx, address, file.SHA256, draft); err != nil {
		return reply, err
	}
	if err := tryOut(ctx, draft, release.Version); err != nil {
		return reply, failure(i18n.T("Release %s does not run on this computer. Tell its publisher.", "版本 %s 无法在这台电脑上运行。请告知发布者。").With(release.Version), err)
	}
	if err := ctx.Err(); err != nil {
		return reply, err
	}
	if err := swap(draft, program); err != nil {
		return reply, err
	}
	return daemon.UpdateReply{Message: fmt.Sprintf("agentd is updated to %s, and is restarting.", release.Version), Updated: true, Version: release.Version}, nil
}

func download(ctx context.Context, address *url.URL, checksum, path string) error {
	body, err := fetch(ctx, address)
	if err != nil {
		return err
	}
	defer body.Close()
	folder, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer folder.Close()
	hash := sha256.New()
	if _, err := atomicfile.Create(folder, filepath.Base(path), io.TeeReader(io.LimitReader(body, maxProgramBytes), hash), 0o600); err != nil {
		return err
	}
	if !strings.EqualFold(hex.EncodeToString(hash.Sum(nil)), checksum) {
		return failure(i18n.T("The download does not match its signed checksum. Try again later.", "下载内容与已签名的校验和不符。请稍后重试。"), nil)
	}
	return os.Chmod(path, 0o755)
}

// tryOut has the new program name its version, and then serve an empty data folder.
func tryOut(ctx context.Context, program, version string) error {
	said, err := exec.CommandContext(ctx, program, "version").Output()
	if err != nil {
		return err
	}
	if said := strings.TrimSpace(string(said)); said != version {
		return fmt.Errorf("it says that it is version %.40q", said)
	}
	home, err := os.MkdirTemp("", "agentd-trial-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	trial, err := instance.Spawn(program, home, 0)
	if err != nil {
		return err
	}
	return instance.Kill(home, trial.PID)
}

func swap(draft, program string) error {
	if runtime.GOOS != "windows" {
		return os.Rename(draft, program)
	}
	// Windows lets a running program be renamed, but not replaced.
	old := program + ".old"
	if err := os.Rename(program, old); err != nil {
		return err
	}
	if err := os.Rename(draft, program); err != nil {
		return errors.Join(err, os.Rename(old, program))
	}
	return nil
}
