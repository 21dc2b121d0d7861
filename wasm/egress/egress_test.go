package egress

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/wasm/config"
	"outrigger/wasm/llm"
	"outrigger/wasm/policy"
	"outrigger/wasm/store"
	"outrigger/wasm/store/storetest"
)

const phone = "13800138000"

// rig is a guard with masking on, before a server that repeats the first placeholder a character at a time.
type rig struct {
	*Guard
	client   *http.Client
	endpoint settings.Endpoint
	bodies   []string
}

func newRig(t *testing.T) *rig {
	r, records := &rig{}, &storetest.Memory{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		r.bodies = append(r.bodies, string(body))
		w.Header().Set("Content-Type", "text/event-stream")
		for _, each := range "Ring " + regexp.MustCompile(`\[PHONE_\w+\]`).FindString(string(body)) {
			_, _ = fmt.Fprintf(w, "data: {\"choices\":[{\"delta\":{\"content\":\"%c\"}}]}\n\n", each)
		}
		_, _ = io.WriteString(w, "data: {\"choices\":[{\"delta\":{},\"finish_reason\":\"stop\"}]}\n\ndata: [DONE]\n\n")
	}))
	t.Cleanup(server.Close)
	stored, _ := config.Load(records)
	stored.Lock(policy.Read([]byte(`{"masking":{"enabled":true}}`), policy.Manifest{}))
	r.Guard, _ = New(records, stored)
	r.client = r.Client(server.Client())
	r.endpoint = settings.Endpoint{Provider: settings.Provider{API: settings.ChatCompletions, BaseURL: server.URL + "/v1"}, Model: settings.Model{Name: "m"}}
	return r
}

type shown struct{ strings.Builder }

func (s *shown) Text(delta string) { s.WriteString(delta + "|") }
func (*shown) Reasoning(string)    {}
func (*shown) Restart(i18n.Text)   {}

func TestAModelSeesNoValueAndTheUserNoPlaceholder(t *testing.T) {
	r, watch, sent := newRig(t), &shown{}, ""
	request := llm.Request{
		System: "The user's phone is " + phone,
		Tools:  []llm.Tool{{Name: "t", Description: "Rings " + phone, Schema: []byte(`{"maximum":13800138001,"enum":["` + phone + `"]}`)}},
		Messages: []*llm.Message{
			{Role: llm.User, Text: "Ring " + phone, Images: []llm.Image{{Type: "image/png", Data: []byte("unseen")}}},
			{Role: llm.Assistant, Calls: []events.Call{{ID: "1", Tool: "t", Args: `{"to":` + phone + `,"note":"x\n` + phone + `"}`}}},
			{Role: llm.ToolRole, CallID: "1", Text: phone + " is busy"},
		},
	}
	reply, err := r.Model(llm.New(r.endpoint, r.client)).Complete(For(context.Background(), Errand{Chat: "c", Sent: &sent}), request, watch)
	if err != nil || reply.Text != "Ring "+phone || watch.String() != "Ring |"+phone+"|" {
		t.Errorf("got %q, streamed as %q: %v", reply.Text, watch, err)
	}
	if body := r.bodies[0]; strings.Contains(body, phone) || strings.Contains(body, "image_url") || !strings.Contains(body, `"maximum":13800138001`) {
		t.Errorf("the server got %s", body)
	}
	if kept, err := r.Trail.Body(sent); string(kept) != r.bodies[0] {
		t.Errorf("the trail has %s: %v", kept, err)
	}
}

func TestARequestOfAnyFormIsMaskedAndRecorded(t *testing.T) {
	r := newRig(t)
	response, err := r.client.Post(r.endpoint.Provider.BaseURL+"/embeddings?key=k", "", strings.NewReader(`{"input":["Ring `+phone+`"],"model":"e"}`))
	if err != nil {
		t.Fatal(err)
	}
	_ = response.Body.Close()
	trail, _ := r.Trail.Export()
	if strings.Contains(r.bodies[0], phone) || !regexp.MustCompile(`"what":"embeddings","url":"[^?]*","to":"e".*"placeholders":1`).Match(trail) {
		t.Errorf("the server got %s, and the trail has %s", r.bodies, trail)
	}
}

type fullDisk struct{ store.Store }

func (fullDisk) Commit(...store.Record) error { return errors.New("full") }

func TestNothingLeavesForAnotherServerOrUnrecorded(t *testing.T) {
	for want, spoil := range map[string]func(*rig){
		"endpoint_fixed": func(r *rig) {
			r.config.Lock(policy.Read([]byte(`{"endpoint":{"baseUrl":"https://llm.invalid/v1","models":["m"]}}`), policy.Manifest{}))
		},
		"bad_policy": func(r *rig) { r.config.Lock(policy.Read([]byte(`{"endpoint":{}}`), policy.Manifest{})) },
		"storage":    func(r *rig) { r.Trail.Store = fullDisk{} },
	} {
		r := newRig(t)
		spoil(r)
		_, err := llm.New(r.endpoint, r.client).Complete(context.Background(), llm.Request{}, nil)
		if err == nil || i18n.AsProblem(err).Code != want || len(r.bodies) > 0 {
			t.Errorf("want %s, got %v after %d requests", want, err, len(r.bodies))
		}
	}
}
