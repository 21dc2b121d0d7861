package recording

import (
	"testing"

	"outrigger/wasm/workflow"
)

func TestAValueIsFoundInTheMessageHoweverItIsSpelled(t *testing.T) {
	v := values{said: "Bill Acme $1,234.50, due 4 May 2027, from March 2, 2027."}
	for value, want := range map[string]bool{
		"acme": true, "1234.5": true, "2027-05-04": true, "2027-03-02": true, "1234": false, "2027-04-05": false, "Birch": false,
	} {
		if v.wasMeant(value) != want {
			t.Errorf("%s: want %v", value, want)
		}
	}
}

func TestTheWordsOfSuccessHoldNothingOfTheRecord(t *testing.T) {
	v := values{flow: &workflow.Workflow{}, known: []knownValue{{name: "name", value: "Ada Byron"}}}
	for text, want := range map[string]string{
		"Thank you, Ada!":                            "Thank you",
		"Order 1042 was placed for Ada Byron.":       "was placed for",
		"The user “ada” was added successfully.":     "was added successfully",
		"Ms Byron's booking is confirmed, Room Blue": "booking is confirmed",
		"Order status":                               "",
	} {
		if got := v.wordOf([]string{text}, announcing()); got != want {
			t.Errorf("%s gives %q", text, got)
		}
	}
}
