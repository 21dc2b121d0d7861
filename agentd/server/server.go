// Package server is agentd's HTTP server. Every request passes its Host, Origin and token checks, whoever
// registered the route.
package server

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"outrigger/agentd/audit"
	"outrigger/agentd/auth"
	"outrigger/agentd/config"
	"outrigger/agentd/folders"
	"outrigger/shared/daemon"
)

// grace is how long requests in flight may take to finish at shutdown.
const grace = 3 * time.Second

// Server holds what every feature needs. A feature registers its routes before Serve.
type Server struct {
	Config  *config.Store
	Folders *folders.Folders
	Audit   *audit.Log
	Tokens  auth.Tokens
	// RunningProcesses is set by the feature that runs commands.
	RunningProcesses func() int

	mux       *http.ServeMux
	routes    map[string]daemon.Access
	hooks     []func()
	chores    []func(now time.Time)
	badTokens *rate.Limiter
	strangers *rate.Limiter
}

// New makes a server with no routes over a data folder. It is an http.Handler.
func New(home string) (*Server, error) {
	store, err := config.Open(home)
	if err != nil {
		return nil, err
	}
	s := &Server{
		Config: store, Folders: folders.New(store), Audit: audit.Open(home), Tokens: auth.NewTokens(home),
		RunningProcesses: func() int { return 0 },
		mux:              http.NewServeMux(),
		routes:           map[string]daemon.Access{},
		badTokens:        rate.NewLimiter(rate.Every(3*time.Second), 20),
		strangers:        rate.NewLimiter(rate.Every(time.Second), 100),
	}
	s.Hourly(s.Audit.Expire)
	s.HandleHTTP("/", daemon.Owner, func(_ http.ResponseWriter, r *http.Request) error {
		return daemon.Fail(daemon.CodeNoRoute, "agentd has no route %s %s. It may need an update.", "agentd 没有 %s %s 这个接口，可能需要更新。", r.Method, r.URL.Path)
	})
	return s, nil
}

// Handle serves a JSON route. An error from daemon.Fail reaches the caller as it is; a refusal is also logged.
func Handle[Request, Reply any](s *Server, route daemon.Route[Request, Reply], handler func(context.Context, Request) (Reply, error)) {
	HandleStream(s, route, func(w http.ResponseWriter, r *http.Request) error {
		var request Request
		if err := Decode(w, r, &request); err != nil {
			return err
		}
		reply, err := handler(r.Context(), request)
		if err != nil {
			return err
		}
		return Respond(w, reply)
	})
}

// HandleStream serves a route whose request or reply is not JSON.
func HandleStream[Request, Reply any](s *Server, route daemon.Route[Request, Reply], handler func(http.ResponseWriter, *http.Request) error) {
	s.HandleHTTP(route.Method+" "+route.Path, route.Access, handler)
}

// HandleHTTP serves a ServeMux pattern, such as a socket's. The handler may return an error until it has written.
// A WebSocket may give its token as ?token=, and its Origin is already checked.
func (s *Server) HandleHTTP(pattern string, access daemon.Access, handler func(http.ResponseWriter, *http.Request) error) {
	s.routes[pattern] = access
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		r, err := s.admit(r, access)
		if err == nil {
			err = handler(w, r)
		}
		if err != nil {
			s.fail(w, r, err)
		}
	})
}

// Routes returns each pattern that is served, with who may call it.
func (s *Server) Routes() map[string]daemon.Access { return maps.Clone(s.routes) }

// OnShutdown adds work that Serve runs, and waits for, when it stops taking requests.
func (s *Server) OnShutdown(hook func()) { s.hooks = append(s.hooks, hook) }

// Hourly adds work that Serve does when it starts, and every hour.
func (s *Server) Hourly(chore func(now time.Time)) { s.chores = append(s.chores, chore) }

func (s *Server) doChores(ctx context.Context) {
	for ctx.Err() == nil {
		for _, chore := range s.chores {
			chore(time.Now())
		}
		select {
		case <-ctx.Done():
		case <-time.After(time.Hour):
		}
	}
}

// Serve answers requests until ctx ends, and then shuts down.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	web := &http.Server{Handler: s, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	go s.doChores(ctx)
	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	var hooks sync.WaitGroup
	for _, hook := range s.hooks {
		hooks.Go(hook)
	}
	deadline, cancel := context.WithTimeout(context.Background(), grace)
	defer cancel()
	if web.Shutdown(deadline) != nil {
		_ = web.Close()
	}
	hooks.Wait()
	return err
}

// Decode reads a JSON body, which may be empty.
func Decode(w http.ResponseWriter, r *http.Request, request any) error {
	return DecodeUpTo(w, r, daemon.MaxJSONBytes, request)
}

// DecodeUpTo is Decode with another limit of bytes.
func DecodeUpTo(w http.ResponseWriter, r *http.Request, limit int64, request any) error {
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, limit)).Decode(request)
	if err == nil || errors.Is(err, io.EOF) {
		return nil
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return daemon.Fail(daemon.CodeTooLarge, "The request is over %d MB. Send a large file as an upload.", "请求超过 %d MB。大文件请通过上传发送。", limit>>20)
	}
	return daemon.Fail(daemon.CodeBadRequest, "The request is not the JSON that this route takes: %v", "请求不是此接口所需的 JSON：%v", err)
}

// Respond sends a struct as JSON, with "success": true added.
func Respond(w http.ResponseWriter, reply any) error {
	encoded, err := json.Marshal(reply)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	opening := `{"success":true,`
	if len(encoded) == len("{}") {
		opening = `{"success":true`
	}
	_, _ = io.WriteString(w, opening)
	_, _ = w.Write(encoded[1:])
	return nil
}
