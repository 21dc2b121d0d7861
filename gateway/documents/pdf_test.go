package documents

import (
	"os/exec"
	"strings"
	"testing"
)

func TestAPDFKeepsItsTablesColumnsAndSuperscripts(t *testing.T) {
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("it needs pdftotext, from poppler-utils")
	}
	const statement = "| Date | Text | Debit | Credit | | 1 Mar | Rent | 900.00 | | | 2 Mar | Salary | | 2,400.00 | | 3 Mar | Fuel | -61.20 | |"
	const prose = "harbour was mended in 11 days, and those who live along it were glad that the carts could pass again before the rain. The road to the orchard"
	for name, wanted := range map[string][]string{
		"chromium-statement":     {statement},
		"chromium-ruled":         {statement},
		"writer-ruled":           {statement},
		"reportlab-by-column":    {statement},
		"reportlab-backwards":    {statement},
		"chromium-columns":       {prose, statement},
		"chromium-three-columns": {prose},
		"writer-columns":         {prose},
		"chromium-scripts":       {"$250¹ a year", "10³ or 10⁻⁶ of H₂O"},
		"writer-scripts":         {"$250¹ a year", "10³ or 10⁻⁶ of H₂O"},
		"reportlab-overprint":    {"] Total 1100.11 1200"},
		"reportlab-sideways":     {"2 Mar Salary 2,400.00"},
		"writer-hebrew":          {"שקלים"},
		"reportlab-part-scanned": {"[Page 2 of 4] 2 (no text"},
	} {
		text, err := Read(t.Context(), "../../testdata/documents/pdf/"+name+".pdf", "")
		for _, want := range wanted {
			if err != nil || !strings.Contains(strings.Join(strings.Fields(text), " "), want) {
				t.Errorf("%s lacks %q: %v\n%s", name, want, err, text)
			}
		}
	}
}
