package main

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"outrigger/gateway/api"
	"outrigger/gateway/upstream"
	"outrigger/shared/gateway"
	. "outrigger/shared/testkit"
)

func TestTokensLimitsAndAuditHoldAcrossReplicasOverTLS(t *testing.T) {
	r := newRig(t, func(m turn) {
		switch m.said {
		case "refuse":
			m.WriteHeader(http.StatusBadRequest)
			fmt.Fprintf(m, `{"error":{"message":"prompt is too long for %s"}}`, providerKey)
		case "bad key":
			m.WriteHeader(http.StatusUnauthorized)
		case "break off":
			m.say("Half")
		case "":
			fmt.Fprint(m, `{"data":[{"index":0,"embedding":[1,0]}],"usage":{"total_tokens":3}}`)
		default:
			m.say("Hello ", "there.")
			m.end()
		}
	})
	lender := httptest.NewUnstartedServer(nil)
	lender.EnableHTTP2 = true
	lender.StartTLS()
	defer lender.Close()
	pair, pemFile := lender.TLS.Certificates[0], filepath.Join(t.TempDir(), "tls.pem")
	Put(t, pemFile, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: pair.Certificate[0]}))+
		string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: Must(x509.MarshalPKCS8PrivateKey(pair.PrivateKey))})))
	r.client = lender.Client()
	// Both find the database empty, and migrate it.
	replicas := r.serve(2, "--tls-cert", pemFile, "--tls-key", pemFile, "--models", "m", "--summary-length", "30")
	a, b := replicas[0], replicas[1]
	r.holds(a.url, "https://")
	r.holds(a.call("GET", "/healthz", "", "", ""), "200 ok")

	ana := r.user("Ana_B")
	if got := a.ask(ana, "first", "Please greet me, at some length, in English"); textOf(got) != "Hello there." || !strings.HasSuffix(got, "[DONE]\n\n") {
		t.Fatalf("got %s", got)
	}
	r.holds(r.audit()["first"].Raw, `"user":"ana_b"`, `"chat":"chat-1"`, `"page":"https://intranet.test/leave"`, `"outcome":"answered"`,
		`"input":"user: Please greet m … in English"`, `"output":"Hello there."`, `"inputTokens":60,"outputTokens":40`)
	r.holds(b.ask(ana, "", "refuse"), "400", "prompt is too long for [key]")
	r.holds(b.ask(ana, "", "bad key"), "502", gateway.CodeUpstreamKey)
	r.holds(b.ask(ana, "", "break off"), "Half", gateway.CodeUpstream)
	r.holds(b.call("POST", "/v1/embeddings", ana, "", `{"model":"m","input":["a"]}`), "200", `"embedding":[1,0]`)
	r.holds(b.call("GET", "/v1/models", ana, "", ""), `"id":"m"`)
	r.holds(b.call("POST", completions, ana, "", `{"model":"other"}`), "403", "Choose one of: m")
	r.holds(b.call("POST", completions, ana, "", `{"model":`), "400", gateway.CodeBadRequest)

	hasty := r.user("hasty --requests-per-minute 5")
	var group sync.WaitGroup
	answers := make([]string, 20)
	for i := range answers {
		group.Go(func() { answers[i] = replicas[i%2].ask(hasty, "", "Hi") })
	}
	group.Wait()
	if all := strings.Join(answers, ""); strings.Count(all, "[DONE]") != 5 || strings.Count(all, gateway.CodeRateLimit) != 15 {
		t.Fatalf("5 of 20 should pass: %s", all)
	}
	r.sql(`UPDATE requests SET started = started - interval '1 minute'`)
	r.holds(a.ask(hasty, "", "Hi"), "[DONE]")

	thrifty := r.user("thrifty --tokens-per-day 200")
	r.holds(a.ask(thrifty, "", "Hi")+b.ask(thrifty, "", "refuse"), "[DONE]")
	r.holds(b.ask(thrifty, "", "Hi"), "[DONE]")
	r.holds(a.ask(thrifty, "over", "Hi"), "429", gateway.CodeDailyLimit, "200 tokens a day")
	r.sql(`UPDATE usage SET day = day - 1`)
	r.holds(a.ask(thrifty, "", "Hi"), "[DONE]")

	r.run("token revoke " + r.audit()["first"].Get("token").Str)
	r.holds(a.ask(ana, "revoked", "Hi"), "401", gateway.CodeBadToken)
	if r.timesAsked("over")+r.timesAsked("revoked") > 0 {
		t.Fatal("a refused request reached the model")
	}
	r.holds(b.call("GET", "/metrics", "", "", ""), `gateway_requests_total{kind="embeddings",outcome="answered"} 1`,
		"# TYPE gateway_first_chunk_seconds histogram", "gateway_open_reviews 0")
	r.run("user list", "thrifty")
	r.run("audit list --user Ana_B", "Hello there.")
	r.run("audit prune 2999-01-01", "Deleted 15.")

	r.sql(`INSERT INTO migrations VALUES (99, 'from the future')`)
	r.fails("migrate", "run a newer gateway")
}

func TestAnAnswerThatWasCutIsFetchedFromAnyReplicaWithOneGeneration(t *testing.T) {
	goOn := make(chan struct{})
	r := newRig(t, func(m turn) {
		m.say("First half, ")
		select {
		case <-goOn:
			m.say("second half.")
			m.end()
		case <-m.Context().Done():
		}
	})
	ana, bo := r.user("ana"), r.user("bo")
	replicas := r.serve(2, "--replica-timeout", "10s")
	a, b := replicas[0], replicas[1]

	defer a.begin(ana, "unwanted", "Hi")()
	r.holds(b.call("DELETE", "/v1/answers/unwanted", bo, "", ""), "404")
	r.holds(b.call("DELETE", "/v1/answers/unwanted", ana, "", ""), "200")
	r.holds(b.fetch(ana, "unwanted"), "410", gateway.CodeAnswerLost)

	a.begin(ana, "cut", "Hi")()
	// A replica that is asked to end finishes its answers first.
	_ = a.process.Signal(syscall.SIGTERM)
	close(goOn)
	for _, got := range []string{b.fetch(ana, "cut"), b.ask(ana, "cut", "Hi")} {
		if textOf(got) != "First half, second half." || r.timesAsked("cut") != 1 {
			t.Fatalf("after %d generations: %s", r.timesAsked("cut"), got)
		}
	}
	r.holds(b.ask(ana, "cut", "Another question"), "409")
	r.holds(b.fetch(bo, "cut"), "404")
}

func TestAMatchSplitAcrossChunksIsBlockedAndReviewed(t *testing.T) {
	r := newRig(t, func(m turn) {
		switch m.said {
		case "plain":
			fmt.Fprint(m, `{"choices":[{"message":{"content":"It is 绝密"},"finish_reason":"stop"}]}`)
			return
		case "call":
			for _, piece := range []string{`{"text":"\u7e`, `dd\u5b`, `c6"}`} {
				m.event(`{"choices":[{"delta":{"tool_calls":[{"index":0,"function":{"arguments":` + encode(piece) + `}}]}}]}`)
			}
		case "thought":
			m.event(`{"choices":[{"delta":{"reasoning_content":"Project Heron"}}]}`)
			m.say("Fine.")
		default:
			m.say(strings.Split(m.said, "|")...)
		}
		m.end()
	})
	ana := r.user("ana")
	a := r.serve(1)[0]
	r.holds(a.ask(ana, "", "Project| Heron"), "[DONE]")
	words := filepath.Join(t.TempDir(), "words.txt")
	Put(t, words, "\ufeffproject heron\r\n\r\n绝密\r\n")
	r.run("filter add --file "+words, "Added 2 of 2")
	r.run(`filter add --pattern PX-\d{4}`)
	r.fails("filter add --pattern (", "cannot be a rule")

	const leak = "It is |Pro|ject He|ron|, due in May."
	for said, shown := range map[string]string{leak: "It is ", "See |px|-12|34": "See ", "plain": "", "call": "", "thought": ""} {
		got := a.ask(ana, fmt.Sprintf("%x", said), said)
		r.holds(got, gateway.CodeBlocked)
		if textOf(got) != shown || strings.Contains(got, "Heron") || strings.Contains(got, "u5b") || strings.Contains(got, "It is 绝") {
			t.Errorf("%q let through: %s", said, got)
		}
		r.holds(a.fetch(ana, fmt.Sprintf("%x", said)), "403", gateway.CodeBlocked)
	}
	if got := a.ask(ana, "", "A pro|ject he|lps, 绝|对 px-|12"); textOf(got) != "A project helps, 绝对 px-12" {
		t.Errorf("a near miss was changed: %s", got)
	}

	queue := strings.Split(r.run("review list", "project heron", `PX-\d{4}`, "绝密"), "\n")[1:]
	if len(queue) != 5 {
		t.Fatalf("the queue is %q", queue)
	}
	for _, line := range queue {
		if id := strings.Fields(line)[0]; strings.Contains(r.run("review show "+id), "It is Project Heron, due in May.") {
			r.run("review release " + id + " --by lee --note public")
			r.fails("review uphold "+id, "no open review")
		} else {
			r.run("review uphold " + id)
		}
	}
	r.run("review list", "There are none.")
	r.run("review list --all", "released", "lee", "upheld")
	if got := a.ask(ana, "again", leak); textOf(got) != "It is Project Heron, due in May." || r.timesAsked("again") != 0 {
		t.Errorf("the released answer: %s", got)
	}
	r.holds(a.ask(ana, "", "plain"), gateway.CodeBlocked)
	r.holds(a.ask(r.user("bo"), "", leak), gateway.CodeBlocked)
}

func TestAKilledReplicaLosesNoAuditRecord(t *testing.T) {
	const callers, killAt = 12, 40
	arrived := make(chan struct{}, 10_000)
	r := newRig(t, func(m turn) {
		arrived <- struct{}{}
		m.say("Working")
		if m.said == "forever" {
			<-m.Context().Done()
		}
		m.end()
	})
	ana := r.user("ana --requests-per-minute 0")
	replicas := r.serve(2, "--replica-timeout", "1s")
	doomed, survivor := replicas[0], replicas[1]
	defer doomed.begin(ana, "open", "forever")()
	var group sync.WaitGroup
	for caller := range callers {
		group.Go(func() {
			for i := 0; strings.HasSuffix(doomed.ask(ana, fmt.Sprint(caller, "-", i), "Hi"), "[DONE]\n\n"); i++ {
			}
		})
	}
	for range killAt {
		<-arrived
	}
	_ = doomed.process.Kill()
	group.Wait()

	r.holds(survivor.fetch(ana, "open"), "410", gateway.CodeAnswerLost)
	r.holds(survivor.ask(ana, "", "Hi"), "[DONE]")
	records := r.audit()
	r.holds(records["open"].Raw, `"outcome":"interrupted"`, `"input":"user: forever"`)
	r.mu.Lock()
	defer r.mu.Unlock()
	for id := range r.asked {
		if records[id].Get("user").Str != "ana" {
			t.Errorf("%s reached the model and has no record", id)
		}
	}
}

func TestRerankingReachesItsOwnRouteAndIsRecorded(t *testing.T) {
	const request = `{"model":"ranker","query":"leave","documents":["Pay","Annual leave"]}`
	r := newRig(t, func(m turn) {
		if m.URL.Path != "/v1/rerank" || m.body.Raw != request {
			t.Errorf("%s was sent %s", m.URL.Path, m.body.Raw)
		}
		fmt.Fprint(m, `{"results":[{"index":1,"relevance_score":0.9}],"usage":{"total_tokens":7}}`)
	})
	replica := r.serve(1)[0]
	r.holds(replica.call("POST", "/v1/rerank", "no token", "", request), "401")
	r.holds(replica.call("POST", "/v1/rerank", r.user("ana"), "ranked", request), "200", `"relevance_score":0.9`)
	r.holds(r.audit()["ranked"].Raw, `"kind":"rerank"`, `"model":"ranker"`, `"outcome":"answered"`, `"inputTokens":7`, `"input":"leave"`)
}

func TestARequestOrAnAnswerOverTheLimitIsNamed(t *testing.T) {
	r := newRig(t, func(m turn) {
		if m.said == "streamed" {
			m.say("Working")
		}
		fmt.Fprint(m, strings.Repeat(" ", upstream.MaxResponseBytes+1))
	})
	ana, replica := r.user("ana"), r.serve(1)[0]
	r.holds(replica.call("POST", completions, ana, "large", strings.Repeat(" ", api.MaxBodyBytes+1)), "413", "limit of 32 MB")
	for _, manner := range []string{"streamed", "whole"} {
		r.holds(replica.ask(ana, manner, manner), gateway.CodeTooLarge, "limit of 64 MB")
	}
}
