package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"outrigger/gateway/accounts"
	"outrigger/gateway/api"
	"outrigger/gateway/filter"
	"outrigger/gateway/proxy"
	"outrigger/gateway/requests"
	"outrigger/shared/gateway"
	"outrigger/shared/knowledge"
)

type serving struct {
	listen, certificate, key string
	plain, exact             bool
	models                   []string
	timeout, silence         time.Duration
	upkeep                   requests.Upkeep
	summaryLength            uint16
	minSimilarity            float64
}

func serveCommand() *cobra.Command {
	var s serving
	cmd := command("serve", "Run a replica", 0, 0, s.run)
	flags := cmd.Flags()
	flags.StringVar(&s.listen, "listen", "127.0.0.1:8787", "address and port")
	flags.StringVar(&s.certificate, "tls-cert", "", "PEM file with the certificate and its chain")
	flags.StringVar(&s.key, "tls-key", "", "PEM file with the certificate's key")
	flags.BoolVar(&s.plain, "behind-tls-proxy", false, "serve plain HTTP beyond loopback, as a load balancer ends TLS")
	flags.StringSliceVar(&s.models, "models", nil, "the only models that users may ask for")
	flags.DurationVar(&s.timeout, "answer-timeout", time.Hour, "the longest that one answer may take")
	flags.DurationVar(&s.silence, "silence-timeout", 5*time.Minute, "the longest that the model's server may send nothing")
	flags.DurationVar(&s.upkeep.KeepAnswers, "keep-answers", time.Hour, "how long an answer can be fetched again")
	flags.DurationVar(&s.upkeep.Silence, "replica-timeout", 20*time.Second, "the silence after which a replica's requests count as interrupted")
	flags.Uint16Var(&s.summaryLength, "summary-length", 500, "characters of each input and output in the audit record")
	flags.Float64Var(&s.minSimilarity, "min-similarity", knowledge.LeastCosine, "the cosine below which a passage is not relevant")
	flags.BoolVar(&s.exact, "exact-search", false, "compare a query with every vector, and use no index")
	return cmd
}

func (s *serving) run(c call) error {
	if s.upkeep.Silence < time.Second || s.timeout <= 0 || s.silence <= 0 {
		return errors.New("--replica-timeout must be at least 1s, and --answer-timeout and --silence-timeout above 0")
	}
	tracker := &requests.Tracker{DB: c.db, SummaryLength: int(s.summaryLength)}
	handler, err := s.routes(c, tracker)
	if err != nil {
		return err
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 5 * time.Minute, MaxHeaderBytes: 64 << 10}
	listener, scheme, err := s.open()
	if err != nil {
		return err
	}
	// The beat goes on while the last answers finish.
	alive, die := context.WithCancel(context.WithoutCancel(c.ctx))
	defer die()
	go tracker.Keep(alive, s.upkeep)

	c.Printf("Listening on %s://%s/v1\n", scheme, listener.Addr())
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-c.ctx.Done():
	}
	c.Println("Finishing the answers under way.")
	draining, cancel := context.WithTimeout(alive, s.timeout+time.Minute)
	defer cancel()
	err = server.Shutdown(draining)
	// Under HTTP/2, a handler whose caller has gone outlives its connection.
	for api.InFlight.Get() > 0 && draining.Err() == nil {
		time.Sleep(50 * time.Millisecond)
	}
	return err
}

func (s *serving) routes(c call, tracker *requests.Tracker) (http.Handler, error) {
	chat, err := chatServer()
	if err != nil {
		return nil, err
	}
	embeddings, err := embeddingsServer()
	if err != nil {
		return nil, err
	}
	shelves, err := c.library()
	if err != nil {
		return nil, err
	}
	shelves.MinSimilarity, shelves.Exact = s.minSimilarity, s.exact
	router := api.Router{ServeMux: http.NewServeMux(), Accounts: accounts.Accounts{DB: c.db}}
	(&proxy.Proxy{Tracker: tracker, Rules: &filter.Rules{DB: c.db}, Chat: chat, Embeddings: embeddings, Models: s.models, Timeout: s.timeout, Silence: s.silence}).Mount(router)
	shelves.Mount(router, tracker)
	router.Observe(c.db)
	router.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		api.Refuse(w, gateway.Fail(gateway.CodeNotFound,
			"The gateway has no such route. Its base URL ends in /v1, and it speaks Chat Completions and Responses.", "网关没有此接口。其 API 地址以 /v1 结尾，使用 Chat Completions 和 Responses 协议。"))
	})
	return router, nil
}

func (s *serving) open() (listener net.Listener, scheme string, err error) {
	var config *tls.Config
	if s.certificate != "" || s.key != "" {
		pair, err := tls.LoadX509KeyPair(s.certificate, s.key)
		if err != nil {
			return nil, "", fmt.Errorf("--tls-cert and --tls-key must name a certificate and its key, in PEM: %w", err)
		}
		config = &tls.Config{Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12, NextProtos: []string{"h2", "http/1.1"}}
	}
	address, err := net.ResolveTCPAddr("tcp", s.listen)
	if err != nil {
		return nil, "", fmt.Errorf("write --listen as 0.0.0.0:8787: %w", err)
	}
	if config == nil && !s.plain && !address.IP.IsLoopback() {
		return nil, "", errors.New("tokens would cross the network in the clear; give --tls-cert and --tls-key, or --behind-tls-proxy")
	}
	if listener, err = net.Listen("tcp", s.listen); err != nil {
		return nil, "", fmt.Errorf("%w; choose another --listen", err)
	}
	if config == nil {
		return listener, "http", nil
	}
	return tls.NewListener(listener, config), "https", nil
}
