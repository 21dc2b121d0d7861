package server

import (
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"syscall"

	"outrigger/shared/daemon"
	"outrigger/shared/i18n"
)

func (s *Server) fail(w http.ResponseWriter, r *http.Request, err error) {
	problem, worded := errors.AsType[*i18n.Problem](Explain(err))
	if !worded {
		problem = &i18n.Problem{Code: daemon.CodeInternal, Message: i18n.T("agentd could not do that.", "agentd 未能完成此操作。"), Detail: err.Error()}
	}
	status := statusOf(problem.Code)
	details := []any{"route", r.URL.Path, "code", problem.Code, "reason", problem.Error()}
	switch status {
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusTooManyRequests:
		// Whoever has no token must not be able to fill the disk with refusals.
		if Caller(r.Context()).ID != "" || s.strangers.Allow() {
			s.Audit.Warn(r.Context(), daemon.LogSecurity, "refused", details...)
		}
	default:
		if Caller(r.Context()).ID != "" {
			s.Audit.Warn(r.Context(), daemon.LogSystem, "failed", details...)
		}
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(daemon.Failure{Error: problem.Error(), Code: problem.Code, Message: problem.Message, Detail: problem.Detail})
}

var systemErrors = []struct {
	cause   error
	code    string
	message i18n.Text
}{
	{fs.ErrNotExist, daemon.CodeNotFound, i18n.T("%s does not exist. Check the path, or list its folder.", "%s 不存在。请检查路径，或列出其所在文件夹。")},
	{fs.ErrExist, daemon.CodeExists, i18n.T("%s already exists. Choose another name.", "%s 已存在。请换一个名称。")},
	{fs.ErrPermission, daemon.CodePermission, i18n.T("The system denies access to %s. Check its permissions.", "系统拒绝访问 %s。请检查其权限。")},
	{syscall.ENOTDIR, daemon.CodeWrongType, i18n.T("%s needs a folder where there is a file. Check the path.", "%s 中应为文件夹的位置是一个文件。请检查路径。")},
	{syscall.ENAMETOOLONG, daemon.CodeBadRequest, i18n.T("The name of %s is too long. Choose a shorter one.", "%s 的名称过长。请换一个较短的名称。")},
	{syscall.ENOSPC, daemon.CodeTooLarge, i18n.T("The disk has no room for %s. Free some space and try again.", "磁盘空间不足，无法保存 %s。请释放空间后重试。")},
}

// Explain words a common error of the operating system for the user, and returns any other as it is.
func Explain(err error) error {
	if problem, ok := errors.AsType[*i18n.Problem](err); ok {
		return problem
	}
	subject := i18n.T("the file", "该文件")
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		subject = i18n.T(pathError.Path, pathError.Path)
	}
	for _, known := range systemErrors {
		if errors.Is(err, known.cause) {
			return &i18n.Problem{Code: known.code, Message: known.message.With(subject)}
		}
	}
	return err
}

// statusOf returns the status that goes with a code.
func statusOf(code string) int {
	switch code {
	case daemon.CodeNoToken:
		return http.StatusUnauthorized
	case daemon.CodeBadToken, daemon.CodeBadCode, daemon.CodeDenied, daemon.CodeOutside, daemon.CodePermission:
		return http.StatusForbidden
	case daemon.CodeThrottled:
		return http.StatusTooManyRequests
	case daemon.CodeNoRoute, daemon.CodeNotFound:
		return http.StatusNotFound
	case daemon.CodeExists, daemon.CodeChanged:
		return http.StatusConflict
	case daemon.CodeTooLarge:
		return http.StatusRequestEntityTooLarge
	case daemon.CodeUpdateFailed:
		return http.StatusBadGateway
	case daemon.CodeInternal:
		return http.StatusInternalServerError
	default:
		return http.StatusBadRequest
	}
}
