package preselect_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"outrigger/shared/catalog"
	"outrigger/wasm/budget/budgettest"
	"outrigger/wasm/preselect"
)

func namesOf(tools []*catalog.Tool) (names []string) {
	for _, tool := range tools {
		names = append(names, tool.Name)
	}
	return names
}

func TestFollowUpsAddNothing(t *testing.T) {
	tools := withExtraTools(t)
	for _, text := range []string{
		"", "How much was it?", "thanks", "Do the task.", "Yes, go ahead", "Try again", "Continue", "Now the next one", "What is the title of the page?",
		"Log in", "Open https://example.com/download/table.csv?cookie=1", "Open github.com", "继续", "好的", "再试一次", "为什么？", "完成这个任务",
	} {
		if added := preselect.Suggest(tools, text); len(added) > 0 {
			t.Errorf("%q adds %v", text, namesOf(added))
		}
	}
}

func TestSearchPutsTheToolForANeedFirst(t *testing.T) {
	tools := append(withExtraTools(t), &catalog.Tool{Name: "mcp_meteo_getForecast", Description: "Weather for the coming days."})
	for need, want := range map[string]string{
		// Each need that the description of find_tools lists.
		"tables": "extract_data", "scrolling": "scroll_to", "waiting": "wait_element", "screenshots": "capture_page", "uploads": "file_upload",
		"downloads": "download_file", "HTTP": "fetch_url", "cookies": "manage_cookies", "plans": "plan_task", "recurring tasks": "propose_automation",
		"asking the user": "clarify_question",

		"click": "interact_element", "截图": "capture_page", "refund in Stripe": "mcp_stripe_create_refund", "remove a zendesk user": "mcp_zendesk_delete_user",
		"修改 Salesforce 联系人": "mcp_salesforce_update_contact", "forecast": "mcp_meteo_getForecast", "天气": "mcp_meteo_getForecast",
	} {
		if found := namesOf(preselect.Search(tools, need, 4)); len(found) == 0 || len(found) > 4 || found[0] != want {
			t.Errorf("%q finds %v, want %s first", need, found, want)
		}
	}
	if found := preselect.Search(tools, "zymurgy of the", 4); found != nil {
		t.Errorf("nonsense finds %v", namesOf(found))
	}
}

func TestSearchMixesNamesAndNeeds(t *testing.T) {
	found := namesOf(preselect.Search(catalog.Builtin, "加载`DRAG_DROP`, and a screenshot", 4))
	if want := []string{"drag_drop", "capture_page"}; !slices.Equal(found, want) {
		t.Errorf("found %v, want %v", found, want)
	}
}

func TestAnyToolsLoadByNameAtOnce(t *testing.T) {
	names := slices.DeleteFunc(withExtraTools(t), func(tool *catalog.Tool) bool { return tool.ScriptOnly })
	rapid.Check(t, func(t *rapid.T) {
		want := namesOf(rapid.SliceOfNDistinct(rapid.SampledFrom(names), 1, 8, rapid.ID).Draw(t, "tools"))
		query := strings.Join(want, rapid.SampledFrom([]string{" ", ", ", " and ", "、"}).Draw(t, "separator"))
		if found := namesOf(preselect.Search(names, query, 4)); !slices.Equal(found, want) {
			t.Fatalf("%q finds %v", query, found)
		}
	})
}

func TestNoMessageTakesAFirstRequestOverTheTarget(t *testing.T) {
	first := firstRequests(t, catalog.Builtin)
	wishes := rapid.OneOf(rapid.SampledFrom(namesOf(catalog.Builtin)), budgettest.Text(60))
	rapid.Check(t, func(t *rapid.T) {
		text := "Use " + strings.Join(rapid.SliceOfN(wishes, 10, 40).Draw(t, "wishes"), " ")
		if offered, tokens := prefixOf(first(text)); tokens > targetTokens {
			t.Fatalf("%v take %d tokens", offered, tokens)
		}
	})
}

var hugeMessage = "Take a screenshot. " + strings.Repeat("Some pasted text. 一些粘贴来的文字。", 100_000) + " Clear the cookies."

func TestOnlyTheStartOfAHugeMessageCounts(t *testing.T) {
	added := namesOf(preselect.Suggest(catalog.Builtin, hugeMessage))
	if !slices.Contains(added, "capture_page") || slices.Contains(added, "manage_cookies") {
		t.Errorf("it adds %v", added)
	}
}

// scripts/bench/preselect.ts prints these against the first, which is the work of offering every tool instead.
func BenchmarkSuggest(b *testing.B) {
	tools := withExtraTools(b)
	b.Run("baseline", func(b *testing.B) {
		for b.Loop() {
			for _, tool := range tools {
				tool.Schema()
			}
		}
	})
	for name, text := range map[string]string{"short": "Copy the table, then open a GitHub issue about it", "huge": hugeMessage} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				preselect.Suggest(tools, text)
			}
		})
	}
}
