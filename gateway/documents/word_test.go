package documents

import (
	"archive/zip"
	"bytes"
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	. "outrigger/shared/testkit"
)

// zipOf takes pairs of name and content.
func zipOf(parts ...string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for i := 0; i < len(parts); i += 2 {
		Must(Must(archive.CreateHeader(&zip.FileHeader{Name: parts[i]})).Write([]byte(parts[i+1])))
	}
	_ = archive.Close()
	return file.Bytes()
}

const textBox = `<txbxContent><p><r><t>Draft</t></r></p></txbxContent>`

// wordBodies have the text that each reads as.
var wordBodies = map[string]string{
	`<p><r><t>Fee </t></r><del><r><delText>5</delText><br/></r></del><ins><r><t>7</t></r></ins><moveFrom><r><t>Due</t></r></moveFrom></p>
	<p><moveTo><r><t>Due</t></r></moveTo></p>`: "Fee 7\n\nDue\n\n",

	`<p><pPr><pPrChange><pPr><pStyle val="Heading1"/></pPr></pPrChange></pPr>
	<r><rPr><rPrChange><rPr><strike/></rPr></rPrChange></rPr><t>10</t><noBreakHyphen/><t>20</t><cr/><t>days</t></r></p>`: "10-20 days\n\n",

	`<tbl><tr><trPr><del/></trPr><tc><p/></tc></tr>
	<tr><tc><p><r><t>Kept</t>` + textBox + `</r></p></tc></tr></tbl>`: "| Kept Draft |\n",

	`<p><pPr><pStyle val="Heading1"/></pPr><r><t>Le</t><AlternateContent><Choice>` + textBox + `</Choice>
	<Fallback>` + textBox + `</Fallback></AlternateContent><t>ave</t></r></p>`: "# Leave\n\nDraft\n\n",

	`<p><AlternateContent><Choice><symEx/></Choice><Fallback><t>😊</t></Fallback></AlternateContent>
	<oMath><f><num><t>1</t></num><den><t>2</t></den></f></oMath></p>`: "😊[Equation: not read]\n\n",
}

func TestAWordFileReadsAsWordShowsIt(t *testing.T) {
	for body, want := range wordBodies {
		if text, err := wordText(zipOf("word/document.xml", body)); text != want || err != nil {
			t.Errorf("got %q, %v; want %q", text, err, want)
		}
	}
}

func TestAFileFromWordForTheWebIsReadWithItsNotes(t *testing.T) {
	text, err := wordText(zipOf(
		"_rels/.rels", `<Relationship Type="relationships/officeDocument" Target="/word/document2.xml"/>`,
		"word/document2.xml", `<p><t>Ten days</t><footnoteReference id="1"/><endnoteReference id="1"/></p>`,
		"word/footnotes.xml", `<footnote type="separator" id="0"><p/></footnote><footnote id="1"><p><t>Working days.</t></p></footnote>`,
		"word/endnotes.xml", `<endnote id="1"><p><t>Since May.</t></p></endnote>`))
	if text != "Ten days[footnote 1][endnote 1]\n\n[footnote 1] Working days.\n\n[endnote 1] Since May.\n\n" {
		t.Errorf("got %q, %v", text, err)
	}
}

// The files are those of testbed/documents/word.ts, as python-docx wrote them and as LibreOffice saved them again.
func TestSpecimensHaveTheirNumbersAndTicksAndNoHiddenText(t *testing.T) {
	for name, want := range map[string]string{
		"clauses":  "1. Rent 1.1 Amount 1.2 Due date (a) by transfer (b) in cash (i) at the office A remark between clauses. 2. Deposit 2.1 Return (a) within a month",
		"restarts": "1) Wash 2) Dry 1) Fold 2) Stack 7) Pack 8) Send C. Annex",
		"legal": "# Article III Term Section 3.01 Start [1] First recital # Article IV Fees Section 4.01 Base Unnumbered " +
			"Section 4.02 Interest [2] Second recital",
		"chinese":  "第十条 租金 （一） 每月三千元 （二） 按季支付 ① 转账 甲、 工商银行 第十一条 押金",
		"changes":  "1. Scope 2. Fee of 950 See the terms Net 30",
		"hidden":   "The price is 500 euros. Delivery in May. Shown after all",
		"old-form": "☒ Parking ☐ Pets ☒ Heating ☐ Garden Term: [Chosen: 12 months] Name: Ada Quill",
		"new-form": "☒ Express ☐ Insured Size: Large Colour: On: 1 March 2026",
		"symbols":  "☑ Signed ☐ Stamped ☑ 同意 ✓ Paid Store at −18 ± 2 Dose 10^3 for 5-9 days, not ~~12~~",
		"margins":  "Offer Terms Prices [Header] Lantern Ltd, Quay 4 [Header] Draft 3, not binding [Header] Annex B [Footer] Valid until 30 June 2026",
	} {
		paths := Must(filepath.Glob("../../testdata/documents/word/" + name + "*.docx"))
		if len(paths) == 0 {
			t.Errorf("there is no specimen %s", name)
		}
		for _, path := range paths {
			if strings.HasSuffix(path, "new-form-libreoffice.docx") {
				continue // LibreOffice saves the prompt as if it were typed.
			}
			if text, err := Read(t.Context(), path, ""); strings.Join(strings.Fields(text), " ") != want {
				t.Errorf("%s gave %q, %v; want %q", path, text, err, want)
			}
		}
	}
}

func TestNumeralsPastTheFirstFew(t *testing.T) {
	for _, each := range []struct {
		count        int
		format, want string
	}{
		{28, "lowerLetter", "bb"}, {49, "upperRoman", "XLIX"}, {12, "ordinal", "12th"}, {22, "ordinal", "22nd"},
		{105, "chineseCountingThousand", "一百零五"}, {110, "chineseCountingThousand", "一百一十"}, {21, "decimalEnclosedCircle", "21"},
		{16, "α", "ιστ"}, {2, "Α", "Β"}, {2, "thaiLetters", "2[shown otherwise; not read]"},
	} {
		if got := numeral(each.count, each.format); got != each.want {
			t.Errorf("%d as %s is %q, want %q", each.count, each.format, got, each.want)
		}
	}
}

func TestNestingIsLimited(t *testing.T) {
	for depth, want := range map[int]error{maxDepth: nil, maxDepth + 1: errDeep} {
		if _, err := wordText(zipOf("word/document.xml", strings.Repeat("<tbl>", depth)+strings.Repeat("</tbl>", depth))); !errors.Is(err, want) {
			t.Errorf("%d levels: %v", depth, err)
		}
	}
	if _, err := pageText([]byte(strings.Repeat("<div>", 513)), ""); err == nil || !strings.Contains(err.Error(), "save it as") {
		t.Errorf("a page of 513 levels: %v", err)
	}
}

// FuzzWord holds that any XML gives valid text, in proportion to its own length. The ZIP around it is a library's.
func FuzzWord(f *testing.F) {
	for body := range wordBodies {
		f.Add(body, `<footnote id="1"><p><t>a</t></p></footnote>`)
	}
	f.Add(`<tr><tc><gridSpan val="2"/><vMerge val="restart"/><t>差</t></tc></tr><tr><tc><vMerge/></tc></tr>`, "")
	f.Fuzz(func(t *testing.T, body, notes string) {
		text, _ := wordText(zipOf("word/document.xml", body, "word/footnotes.xml", notes))
		if !utf8.ValidString(text) || len(text) > 30*len(body+notes) {
			t.Errorf("got %q", text)
		}
	})
}

// FuzzPage holds the same of a web page in any encoding.
func FuzzPage(f *testing.F) {
	f.Add([]byte("<meta charset=gbk><h2>\xb2\xee</h2><s>a</s><table><tr><td><table><tr><th>b</table><svg><tr><h1>&amp;"))
	f.Fuzz(func(t *testing.T, page []byte) {
		if text, _ := pageText(page, ""); !utf8.ValidString(text) || len(text) > 30*len(page) {
			t.Errorf("got %q", text)
		}
	})
}
