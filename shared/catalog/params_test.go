package catalog

import "testing"

func TestASchemaNamesFirstWhatACallNeeds(t *testing.T) {
	tool := &Tool{Params: []Param{str("column"), str("tag").unlisted(), str("value").required(), object("any"), integer("ref")}}
	const want = `{"type":"object","properties":{"value":{"type":"string"},"ref":{"type":"integer"},"column":{"type":"string"},` +
		`"any":{"type":"object","properties":{}}},"required":["value"]}`
	if got := string(tool.Schema()); got != want {
		t.Errorf("it is %s", got)
	}
}
