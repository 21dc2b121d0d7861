package browser

import (
	"context"
	"testing"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/filespace"
	"outrigger/wasm/run"
	"outrigger/wasm/run/runtest"
)

// stillPage is a page whose stamp never changes, whatever is done to it.
type stillPage struct {
	Chrome
	ran []wire.BrowserCall
}

func (*stillPage) Stamp(context.Context, wire.BrowserCall) string { return "same" }

func (*stillPage) Prepare(context.Context, wire.BrowserCall) (wire.Prepared, error) {
	return wire.Prepared{}, nil
}

func (p *stillPage) Run(_ context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
	p.ran = append(p.ran, call)
	return wire.BrowserResult{Data: "Teapots", URL: call.Tab.URL}, nil
}

func newRig(t *testing.T) (*runtest.Rig, *stillPage) {
	rig, page := runtest.New(t, nil), &stillPage{}
	tools := &Tools{Files: &filespace.Space{}, Chrome: page, Config: rig.Config, Trail: rig.Guard.Trail}
	rig.Handlers = run.Handlers{catalog.PageContent: tools, catalog.InteractElement: tools, catalog.FileUpload: tools}
	return rig, page
}

func TestAPageIsReadAgainOnlyAfterAChange(t *testing.T) {
	rig, page := newRig(t)
	for _, call := range []string{"page_content {}", "page_content {}", `interact_element {"text":"Next"}`, "page_content {}"} {
		rig.Call(call)
	}
	if len(page.ran) != 3 || page.ran[2].Tool != catalog.PageContent {
		t.Errorf("the browser got %+v", page.ran)
	}
}

func TestUploadingAnAttachmentAsksAboutItsText(t *testing.T) {
	rig, page := newRig(t)
	opening := rig.Opening("c", `file_upload {"ref":1,"fileName":"cv.pdf"}`)
	opening[0].Message.Attachments = []events.File{{ID: "f", Name: "cv.pdf"}}
	call := rig.Start(opening...).Calls["c"]
	if call.Approval == nil || call.Approval.Needs[0].From != catalog.Attachments.Scope() || len(page.ran) > 0 {
		t.Errorf("asked %+v, with the result %+v", call.Approval, call.Result)
	}
}
