package api

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/VictoriaMetrics/metrics"
	"github.com/jackc/pgx/v5/pgxpool"

	"outrigger/gateway/requests"
	"outrigger/gateway/reviews"
)

// No metric names a user, so the route needs no token.
var (
	InFlight   = metrics.NewGauge("gateway_requests_in_flight", nil)
	FirstChunk = metrics.NewPrometheusHistogram("gateway_first_chunk_seconds")

	durations = []float64{0.01, 0.05, 0.25, 1, 2.5, 5, 10, 30, 60, 120, 300}
)

const probeTime = 3 * time.Second

func countFailure(code string) {
	metrics.GetOrCreateCounter(fmt.Sprintf(`gateway_failures_total{code=%q}`, code)).Inc()
}

// Track counts a request as in flight, and returns what records its end, in the database and the metrics.
func Track(tracker *requests.Tracker, entry requests.Entry) (finish func(requests.Result) error) {
	began := time.Now()
	InFlight.Inc()
	return func(result requests.Result) error {
		defer InFlight.Dec()
		metrics.GetOrCreateCounter(fmt.Sprintf(`gateway_requests_total{kind=%q,outcome=%q}`, entry.Kind, result.Outcome)).Inc()
		metrics.GetOrCreateCounter(`gateway_tokens_total{direction="input"}`).AddInt64(result.InputTokens)
		metrics.GetOrCreateCounter(`gateway_tokens_total{direction="output"}`).AddInt64(result.OutputTokens)
		metrics.GetOrCreatePrometheusHistogramExt(fmt.Sprintf(`gateway_request_seconds{kind=%q}`, entry.Kind), durations).UpdateDuration(began)
		return tracker.Finish(entry, result)
	}
}

// Observe adds the routes for a load balancer and for Prometheus.
func (router Router) Observe(db *pgxpool.Pool) {
	metrics.ExposeMetadata(true)
	router.HandleFunc("GET /healthz", func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), probeTime)
		defer cancel()
		if err := db.Ping(ctx); err != nil {
			http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	router.HandleFunc("GET /metrics", func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), probeTime)
		defer cancel()
		w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
		metrics.WritePrometheus(w, true)
		metrics.WriteGaugeUint64(w, "gateway_database_connections_in_use", uint64(db.Stat().AcquiredConns()))
		if open, err := reviews.CountOpen(ctx, db); err == nil {
			metrics.WriteGaugeUint64(w, "gateway_open_reviews", uint64(open))
		}
	})
}
