package documents

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	. "outrigger/shared/testkit"
)

func wordFile() string {
	return string(zipOf("word/styles.xml", `<w:styles><w:style w:styleId="2"><w:name w:val="heading 2"/></w:style></w:styles>`,
		"word/document.xml", `<w:body>
		<w:p><w:pPr><w:pStyle w:val="2"/></w:pPr><w:r><w:t>差旅</w:t></w:r></w:p>
		<w:p><w:r><w:t>Keep re</w:t></w:r><w:r><w:t>ceipts.</w:t></w:r><w:del><w:delText>Or not.</w:delText></w:del></w:p>
		<w:tbl><w:tr><w:tc><w:p><w:r><w:t>Hotel</w:t></w:r></w:p></w:tc><w:tc><w:p><w:r><w:t>480</w:t></w:r></w:p></w:tc></w:tr></w:tbl></w:body>`))
}

func workbookFile() string {
	book := excelize.NewFile()
	_ = book.SetSheetRow("Sheet1", "A1", &[]any{"Hotel, city", 480})
	return Must(book.WriteToBuffer()).String()
}

func TestEachKindOfFileBecomesTextWithItsStructure(t *testing.T) {
	const outlined = "## 差旅\n\nKeep receipts.\n\n| Hotel | 480 |\n"
	for _, file := range []struct{ name, content, encoding, want, failure string }{
		{name: "a.docx", content: wordFile(), want: outlined},
		{name: "lease.docx", content: string(Must(os.ReadFile("../../testdata/attachments/lease.docx"))),
			want: "# Lease 租约\n\nRent is ~~900~~ 950.\n\nNo pets\n\n| Room | Item |\n| Hall | Lamp |\n| Hall | Rug |\n"},
		{name: "a.HTML", content: "<meta charset=gbk><script>x</script><h2>\xb2\xee\xc2\xc3</h2><p>Keep <b>re</b>ceipts.<table><tr><td><p>Hotel<td>480</table>", want: outlined},
		{name: "a.xlsx", content: workbookFile(), want: "[Sheet 1 of 1: Sheet1]\n\"Hotel, city\",480\n"},
		{name: "a.txt", content: "\xff\xfea\x00\r\x00\n\x00", want: "a\n"},
		{name: "a.csv", content: "\xb2\xee\xc2\xc3", encoding: "GBK", want: "差旅"},
		{name: "a.csv", content: "\xb2\xee\xc2\xc3", failure: "--encoding"},
		{name: "a.docx", content: "no zip", failure: "damaged"},
		{name: "a.docx", content: wordFile()[:200], failure: "damaged"},
		{name: "a.docx", content: workbookFile(), failure: "it is a workbook"},
		{name: "a.docx", content: string(Must(os.ReadFile("../../testdata/attachments/locked.xlsx"))), failure: "has a password"},
		{name: "a.docx", content: officeContainer, failure: "old format"},
		{name: "a.doc", content: `{\rtf1 a}`, failure: "old format"},
		{name: "a.DOC", content: wordFile(), want: outlined},
		{name: "a.pdf", content: wordFile(), want: outlined},
		{name: "a.pdf", failure: "empty"},
		{name: "a.pages", failure: "save it as"},
	} {
		path := filepath.Join(t.TempDir(), file.name)
		Put(t, path, file.content)
		text, err := Read(t.Context(), path, file.encoding)
		if text != file.want || (err == nil) != (file.failure == "") || err != nil && !strings.Contains(err.Error(), file.failure) {
			t.Errorf("%s gave %q, %v; want %q, %q", file.name, text, err, file.want, file.failure)
		}
	}
}
