package lateinit_test

import (
	"testing"

	"github.com/yuin/goldmark/extension"

	"outrigger/wasm/markdown/lateinit"
)

var readyAtStart = extension.TableAttributeFilter != nil

func TestGoldmarkIsInitialisedOnlyByRun(t *testing.T) {
	if readyAtStart {
		t.Error("goldmark was initialised at the start")
	}
	lateinit.Run()
	if !extension.TableAttributeFilter.Contains([]byte("class")) {
		t.Error("goldmark is not ready after Run")
	}
}
