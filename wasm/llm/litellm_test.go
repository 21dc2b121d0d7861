//go:build litellm

package llm

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"outrigger/shared/settings"
	"outrigger/shared/testkit"
)

// startLiteLLM runs the litellm on the PATH, with an alias for each of the models, and returns its base URL.
func startLiteLLM(t *testing.T, models map[string]object) string {
	var list []object
	for alias, parameters := range models {
		parameters["api_key"] = "sk-provider"
		list = append(list, object{"model_name": alias, "litellm_params": parameters})
	}
	config := filepath.Join(t.TempDir(), "config.yaml")
	testkit.Put(t, config, string(marshal(object{
		"model_list": list, "general_settings": object{"master_key": testKey}, "router_settings": object{"num_retries": 0, "disable_cooldowns": true},
	})))
	free := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
	address := free.Addr().(*net.TCPAddr)
	free.Close()
	log := testkit.Must(os.Create(filepath.Join(t.TempDir(), "log")))
	cmd := exec.Command("litellm", "--config", config, "--host", "127.0.0.1", "--port", fmt.Sprint(address.Port), "--telemetry", "False")
	// It would otherwise fetch its tables from the internet.
	cmd.Env = append(os.Environ(), "LITELLM_LOCAL_MODEL_COST_MAP=True", "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS=True", "LITELLM_LOCAL_BLOG_POSTS=True")
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		t.Fatalf("%v; install it with: pip install 'litellm[proxy]'", err)
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	t.Cleanup(func() { _ = cmd.Process.Kill() })
	for {
		select {
		case err := <-ended:
			t.Fatalf("litellm ended: %v\n%s", err, testkit.Must(os.ReadFile(log.Name())))
		case <-time.After(200 * time.Millisecond):
		}
		if connection, err := net.Dial("tcp", address.String()); err == nil {
			connection.Close()
			return "http://" + address.String() + "/v1"
		}
	}
}

func TestChatsThroughLiteLLM(t *testing.T) {
	serve := func(rules strict) string {
		server := httptest.NewServer(rules)
		t.Cleanup(server.Close)
		return server.URL
	}
	always := func(refusal http.HandlerFunc) strict {
		return strict{refuse: func(asked) http.HandlerFunc { return refusal }}
	}
	base := startLiteLLM(t, map[string]object{
		"gpt":      {"model": "openai/gpt-5.6-sol", "api_base": serve(openAI) + "/v1"},
		"claude":   {"model": "anthropic/claude-opus-5-5", "api_base": serve(claude(true))},
		"haiku":    {"model": "anthropic/claude-haiku-4-5", "api_base": serve(olderClaude)},
		"deepseek": {"model": "deepseek/deepseek-flash", "api_base": serve(deepSeek) + "/v1"},
		"vllm":     {"model": "hosted_vllm/qwen3", "api_base": serve(strict{}) + "/v1"},
		"full":     {"model": "hosted_vllm/glm-5", "api_base": serve(glm(10)) + "/v1"},
		"limited":  {"model": "hosted_vllm/m", "api_base": serve(always(geminiQuota("PerMinute", "600s"))) + "/v1"},
	})
	connect := func(api settings.API, model string) Model {
		return New(settings.Endpoint{Provider: settings.Provider{API: api, BaseURL: base, APIKey: testKey}, Model: settings.Model{Name: model}}, http.DefaultClient)
	}
	for _, api := range allAPIs {
		for _, model := range []string{"gpt", "claude", "haiku", "deepseek", "vllm"} {
			for _, effort := range []settings.Effort{"", settings.EffortOff, settings.EffortHigh} {
				t.Run(fmt.Sprint(api, " to ", model, " ", effort), func(t *testing.T) {
					for step, reply := range converse(t, connect(api, model), effort) {
						equal(t, "tokens", reply.Usage.Input+reply.Usage.Output, 100)
						// Once a tool is added, LiteLLM meets Claude's refusal itself, by asking again with no thinking.
						if effort == settings.EffortHigh && (step < 2 || model != "claude" || api != settings.Messages) {
							equal(t, "reasoning", reply.Reasoning, "Let me see.")
						}
					}
				})
			}
		}
		t.Run(fmt.Sprint(api, " errors"), func(t *testing.T) {
			failure := func(model string) error {
				_, err := connect(api, model).Complete(t.Context(), hello(), nil)
				return err
			}
			equal(t, "overflow", errors.Is(failure("full"), ErrOverflow), true)
			equal(t, "a long pause", strings.Contains(failure("limited").Error(), "11 minutes"), true)
			equal(t, "a model that it lacks", problemOf(t, failure("other")).Code, codeUnknownModel)
		})
	}
}
