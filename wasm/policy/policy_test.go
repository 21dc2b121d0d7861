package policy

import (
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/settings"
)

func read(t *testing.T, path string) gjson.Result {
	data, err := os.ReadFile("../../" + path)
	if err != nil {
		t.Fatal(err)
	}
	return gjson.ParseBytes(data)
}

func example(t *testing.T) settings.Locks {
	locks := Read([]byte(read(t, "docs/policy.example.json").Get("3rdparty.extensions.EXTENSION_ID").Raw), Manifest{})
	if locks.Problem != nil || locks.Policy == nil {
		t.Fatalf("the example is refused: %v", locks.Problem)
	}
	return locks
}

// Chrome drops whatever the schema does not declare.
func TestTheSchemaDeclaresEveryField(t *testing.T) {
	var check func(reflect.Type, gjson.Result)
	check = func(of reflect.Type, schema gjson.Result) {
		switch of.Kind() {
		case reflect.Pointer:
			check(of.Elem(), schema)
		case reflect.Slice:
			check(of.Elem(), schema.Get("items"))
		case reflect.Struct:
			for field := range of.Fields() {
				name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
				check(field.Type, schema.Get("properties."+name))
			}
			if declared := len(schema.Get("properties").Map()); declared != of.NumField() {
				t.Errorf("the schema has %d fields for %s", declared, of)
			}
		default:
			if want := map[reflect.Kind]string{reflect.String: "string", reflect.Bool: "boolean", reflect.Int: "integer"}[of.Kind()]; schema.Get("type").Str != want {
				t.Errorf("%s should be of type %s", schema.Raw, want)
			}
		}
	}
	check(reflect.TypeFor[settings.Policy](), read(t, "extension/public/policy-schema.json"))
}

func TestSitesAsAdministratorsWriteThem(t *testing.T) {
	for entry, sites := range map[string]string{
		"corp.example":              "corp.example a.b.corp.example corp.example:8443 corp.example. !mycorp.example !corp.example.evil !corpxexample",
		"HTTPS://Corp.Example/":     "corp.example wiki.corp.example",
		"*://*.corp.example/*":      "corp.example wiki.corp.example",
		"www.corp.example":          "corp.example www.corp.example !wiki.corp.example",
		"corp.example:8443":         "corp.example:8443 !corp.example !corp.example:84430",
		"https://corp.example:443/": "corp.example !corp.example:8443",
		"10.0.0.7":                  "10.0.0.7:3000 !10.0.0.70 !110.0.0.7",
		"[::1]":                     "[::1]:3000",
		"内网.example":                "xn--v6q792i.example",
		"*":                         "anything.example",
	} {
		listed, _ := json.Marshal([]string{"", " " + entry + " "})
		allowed, blocked := Read([]byte(`{"allowedSites":`+string(listed)+`}`), Manifest{}), Read([]byte(`{"blockedSites":`+string(listed)+`}`), Manifest{})
		for site := range strings.FieldsSeq(sites) {
			site, outside := strings.CutPrefix(site, "!")
			if allowed.Sites.Admits(site) == outside || blocked.Sites.Admits(site) != outside {
				t.Errorf("%q and %s: %v", entry, site, allowed)
			}
		}
	}
}

func TestAMistakeLocksEverythingAndIsNamed(t *testing.T) {
	for managed, want := range map[string]string{
		`{"allowedSites":["a.example, b.example"]}`:                               "a.example, b.example",
		`{"endpoint":{"baseUrl":"llm.example","models":["m"]}}`:                   "endpoint.baseUrl",
		`{"endpoint":{"baseUrl":"http://llm.example"}}`:                           "endpoint.models",
		`{"disabledTools":["execute-js"]}`:                                        "execute-js",
		`{"masking":{"patterns":[{"name":"x","pattern":"(?<=a)"}]}}`:              "RE2",
		`{"masking":{"labels":[` + strings.Repeat(`"a",`, maxPatterns) + `"a"]}}`: "at most 200",
		`{"blockedSites":["` + strings.Repeat("a", maxBytes) + `"]}`:              "larger than 1 MB",
		`{"readOnly":"yes"}`: "readOnly",
	} {
		locks := Read([]byte(managed), Manifest{})
		if locks.Problem == nil || !strings.Contains(locks.Problem.Error(), want) || locks.Sites.Admits("a.example") || !locks.NoAgentd {
			t.Errorf("%.100s: %+v", managed, locks)
		}
	}
}

func TestTheUsersOwnSettingsOutlastAPolicy(t *testing.T) {
	locks, own := example(t), settings.Default()
	locks.Policy.ReadOnly = true
	own.Providers, own.Model = []settings.Provider{{ID: "mine", APIKey: "key"}}, settings.ModelRef{Provider: "mine", Name: "m"}
	own.Daemons, own.ActiveDaemon, own.ManagedKey = []settings.Daemon{{Address: "127.0.0.1:1"}}, "127.0.0.1:1", "token"
	shown := Apply(locks, own)
	endpoint, _ := shown.Endpoint(shown.Model)
	if _, mine := shown.Endpoint(own.Model); mine || endpoint.Provider.APIKey != "token" || !shown.Masking || shown.Mode != settings.ReadOnly || len(shown.Daemons) > 0 {
		t.Errorf("under the policy: %+v", shown)
	}
	shown.Theme, own.Theme = "dark", "dark"
	if stored := Lift(locks, own, shown); !reflect.DeepEqual(stored, own) {
		t.Errorf("stored: %+v", stored)
	}
}

func TestABuildForSomeHosts(t *testing.T) {
	var manifest Manifest
	_ = json.Unmarshal([]byte(`{"permissions":["tabs"],"host_permissions":["*://a.example/*","*://*.b.example/*","https://llm.example/*"],
		"content_scripts":[{"matches":["*://a.example/*","*://*.b.example/*"]}]}`), &manifest)
	locks := Read([]byte(`{"allowedSites":["example"],"blockedSites":["hr.b.example"]}`), manifest)
	for site, want := range map[string]bool{"a.example:81": true, "x.b.example": true, "x.a.example": false, "llm.example": false, "hr.b.example": false} {
		if locks.Sites.Admits(site) != want {
			t.Errorf("%s: want %v", site, want)
		}
	}
	for name, want := range map[string]bool{"capture_page": true, "manage_cookies": true, catalog.AgentExec: true, "fill_form": false, catalog.AgentFile: false} {
		if Forbids(locks, catalog.Builtin.Find(name)) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}

func TestOutsideAgentsAreNotToldOfWhatIsRuledOut(t *testing.T) {
	locks := settings.Locks{Lacks: []string{"cookies"}, Policy: &settings.Policy{DisabledTools: []string{"execute_js", "fill_form", "fetch_url"}}}
	got := catalog.Unusable(func(tool *catalog.Tool) bool { return Forbids(locks, tool) })
	// browser_type stays, as it can still type at the focus.
	if slices.Sort(got); !slices.Equal(got, []string{"browser_execute_js", "browser_fill_form", "fetch_url", "fill_form", "manage_cookies"}) {
		t.Errorf("got %v", got)
	}
}
