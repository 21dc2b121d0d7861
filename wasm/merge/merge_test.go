package merge

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAChangeOnOneSideOrOnBothAlikeComesThrough(t *testing.T) {
	texts := rapid.StringOfN(rapid.SampledFrom([]rune("ab\n\n")), 0, 30, -1)
	rapid.Check(t, func(t *rapid.T) {
		base, changed := texts.Draw(t, "base"), texts.Draw(t, "changed")
		for _, sides := range [][2]string{{base, changed}, {changed, base}, {changed, changed}} {
			if got, ok := Lines(base, sides[0], sides[1]); !ok || got != changed {
				t.Fatalf("%q gave %q, %v", sides, got, ok)
			}
		}
	})
}

func TestChangesMergeUnlessTheyMeet(t *testing.T) {
	// Each letter is a line. No result means a conflict.
	for _, each := range [][4]string{
		{"abc", "Abc", "aBc", "ABc"}, {"abc", "ac", "abxc", "axc"}, {"abc", "aBc", "axbc", "axBc"}, {"abcde", "AbcdE", "abde", "AbdE"},
		{"abc", "aBc", "axc"}, {"abc", "ac", "aBc"}, {"ab", "axb", "ayb"}, {"abcd", "ad", "abxcd"}, {"abcdefg", "ag", "abcdeFg"}, {"abcdefg", "ag", "aBcdefg"},
	} {
		lines := func(at int) string { return strings.Join(strings.Split(each[at], ""), "\n") }
		for _, sides := range [][2]int{{1, 2}, {2, 1}} {
			if got, ok := Lines(lines(0), lines(sides[0]), lines(sides[1])); got != lines(3) || ok != (got != "") {
				t.Errorf("%q gave %q, %v", each, got, ok)
			}
		}
	}
}

func TestPastTheLimitOnlyChangesAroundTheOthersMerge(t *testing.T) {
	var base string
	for n := range maxEdits {
		base += fmt.Sprintf("old %d\nsame %d\n", n, n)
	}
	changed := strings.ReplaceAll(base, "old", "new")
	if got, ok := Lines(base, changed, base+"end\n"); !ok || got != changed+"end\n" {
		t.Errorf("a line at the end was not merged")
	}
	if _, ok := Lines(base, changed, strings.Replace(base, "same 7\n", "", 1)); ok {
		t.Errorf("a change among the others was merged")
	}
}
