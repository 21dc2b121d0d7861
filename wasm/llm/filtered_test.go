package llm

import (
	"strings"
	"testing"

	"outrigger/shared/settings"
)

func TestAReplyThatAFilterOrARefusalEndedSaysSo(t *testing.T) {
	sse := func(events ...string) string { return "data: " + strings.Join(events, "\n\ndata: ") + "\n\n" }
	for api, bodies := range map[settings.API][]string{
		settings.ChatCompletions: {
			sse(`{"choices":[{"delta":{"content":"Half"}}]}`, `{"choices":[{"delta":{},"finish_reason":"content_filter"}]}`),
			sse(`{"choices":[{"delta":{"refusal":"Half"},"finish_reason":"stop"}]}`),
			`{"choices":[{"message":{"content":"Half"},"finish_reason":"SAFETY"}]}`,
		},
		settings.Messages: {
			sse(`{"type":"content_block_start","index":0,"content_block":{"type":"text","text":"Half"}}`, `{"type":"message_delta","delta":{"stop_reason":"refusal"}}`),
			`{"content":[{"type":"text","text":"Half"}],"stop_reason":"refusal"}`,
		},
		settings.Responses: {
			sse(`{"type":"response.output_text.delta","delta":"Half"}`, `{"type":"response.incomplete","response":{"status":"incomplete","incomplete_details":{"reason":"content_filter"}}}`),
			sse(`{"type":"response.refusal.delta","delta":"Half"}`, `{"type":"response.completed","response":{"status":"completed"}}`),
			`{"status":"completed","output":[{"type":"message","content":[{"type":"refusal","refusal":"Half"}]}]}`,
		},
	} {
		for _, body := range bodies {
			if got, err := parse(api, strings.NewReader(body)); err != nil || !got.Filtered || got.Truncated || got.Text != "Half" {
				t.Errorf("%s gives %+v, %v", body, got, err)
			}
		}
	}
}
