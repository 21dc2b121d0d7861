// Package workbook reads an .xlsx file for agentd and the gateway, which have no browser to run extension/documents in.
// It keeps to that reader's marks.
package workbook

import (
	"archive/zip"
	"bytes"
	"strings"

	"github.com/xuri/excelize/v2"
)

const maxUnzippedBytes = 400 << 20

// Cell is one of a sheet's.
type Cell struct {
	// Text is the cell as it is shown, with its sign. A date is in ISO form.
	Text string
	// Value is what it holds, where Text is rounded, scaled or empty.
	Value      string
	Link, Note string
	IsNumber   bool
	Struck     bool
}

// Merge is a merged range, from 0.
type Merge struct {
	Range                    string
	Top, Left, Bottom, Right int
}

// Sheet is the top of a sheet, or all of it.
type Sheet struct {
	Name      string
	Hidden    bool
	Rows      [][]Cell
	TotalRows int
	// HiddenRows and HiddenColumns count from 0.
	HiddenRows, HiddenColumns []int
	Merges                    []Merge
	TextBoxes                 []string
	// Pictures and Charts are counted, and not read.
	Pictures, Charts int
}

type reader struct {
	*excelize.File
	parts                      *zip.Reader
	date1904, calculatesOnLoad bool
	styles                     map[int]style
}

// Read returns every sheet, with at most so many rows of each.
func Read(content []byte, maxRows int) ([]Sheet, error) {
	file, err := excelize.OpenReader(bytes.NewReader(content), excelize.Options{UnzipSizeLimit: maxUnzippedBytes})
	if err != nil {
		return nil, err
	}
	defer file.Close()
	parts, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, err
	}
	book := reader{File: file, parts: parts, styles: map[int]style{}}
	if properties, err := file.GetWorkbookProps(); err == nil && properties.Date1904 != nil {
		book.date1904 = *properties.Date1904
	}
	if calculation, err := file.GetCalcProps(); err == nil && calculation.FullCalcOnLoad != nil {
		book.calculatesOnLoad = *calculation.FullCalcOnLoad
	}
	var sheets []Sheet
	for _, name := range file.GetSheetList() {
		sheet, err := book.sheet(name, maxRows)
		if err != nil {
			return nil, err
		}
		sheets = append(sheets, sheet)
	}
	return sheets, nil
}

func (b reader) sheet(name string, maxRows int) (Sheet, error) {
	visible, _ := b.GetSheetVisible(name)
	sheet := Sheet{Name: name, Hidden: !visible}
	if err := b.addRows(&sheet, maxRows); err != nil {
		return sheet, err
	}
	b.addAttached(&sheet, maxRows)
	width := 0
	for _, row := range sheet.Rows {
		width = max(width, len(row))
	}
	for column := range width {
		letters, _ := excelize.ColumnNumberToName(column + 1)
		if visible, err := b.GetColVisible(name, letters); err == nil && !visible {
			sheet.HiddenColumns = append(sheet.HiddenColumns, column)
		}
	}
	return sheet, nil
}

func (b reader) addRows(sheet *Sheet, maxRows int) error {
	shown, err := b.GetRows(sheet.Name)
	if err != nil {
		return err
	}
	stored, err := b.GetRows(sheet.Name, excelize.Options{RawCellValue: true})
	if err != nil {
		return err
	}
	sheet.TotalRows = len(stored)
	// The library looks through every merged range for each cell that it is asked about, and answers for the range's first.
	merged, _ := b.GetMergeCells(sheet.Name, true)
	if len(merged) > 0 {
		if err := b.UnmergeCell(sheet.Name, "A1", Address(excelize.TotalRows-1, excelize.MaxColumns-1)); err != nil {
			return err
		}
	}
	for _, cells := range merged {
		left, top, _ := excelize.CellNameToCoordinates(cells.GetStartAxis())
		right, bottom, _ := excelize.CellNameToCoordinates(cells.GetEndAxis())
		sheet.Merges = append(sheet.Merges, Merge{cells.GetStartAxis() + ":" + cells.GetEndAxis(), top - 1, left - 1, bottom - 1, right - 1})
	}
	for row, values := range stored[:min(len(stored), maxRows)] {
		cells, texts := make([]Cell, len(values)), make([]string, len(values))
		if row < len(shown) {
			copy(texts, shown[row])
		}
		for column, value := range values {
			cells[column] = b.cell(sheet.Name, Address(row, column), texts[column], value)
		}
		sheet.Rows = append(sheet.Rows, cells)
		if visible, err := b.GetRowVisible(sheet.Name, row+1); err == nil && !visible && len(values) > 0 {
			sheet.HiddenRows = append(sheet.HiddenRows, row)
		}
	}
	return nil
}

// Address is a cell's name, such as B3.
func Address(row, column int) string {
	address, _ := excelize.CoordinatesToCellName(column+1, row+1)
	return address
}

// addAttached adds links, notes and check boxes. It leaves out what cannot be parsed, which is no reason to lose the cells.
func (b reader) addAttached(sheet *Sheet, maxRows int) {
	at := func(address string) *Cell {
		column, row, err := excelize.CellNameToCoordinates(address)
		if err != nil || row > maxRows {
			return &Cell{}
		}
		sheet.Rows = grown(sheet.Rows, row)
		sheet.Rows[row-1], sheet.TotalRows = grown(sheet.Rows[row-1], column), max(sheet.TotalRows, row)
		return &sheet.Rows[row-1][column-1]
	}
	linked, _ := b.GetHyperLinkCells(sheet.Name, "")
	for _, address := range linked {
		first, _, _ := strings.Cut(address, ":")
		_, at(first).Link, _ = b.GetCellHyperLink(sheet.Name, first)
	}
	comments, _ := b.GetComments(sheet.Name)
	for _, comment := range comments {
		at(comment.Cell).Note = comment.Text + runsText(comment.Paragraph)
	}
	for _, box := range b.drawings(sheet) {
		cell := at(Address(box.row, box.column))
		cell.Text = strings.Join(strings.Fields(cell.Text+" "+box.text), " ")
	}
}

func grown[T any](list []T, length int) []T {
	return append(list, make([]T, max(length-len(list), 0))...)
}

func runsText(runs []excelize.RichTextRun) string {
	var text strings.Builder
	for _, run := range runs {
		text.WriteString(run.Text)
	}
	return text.String()
}
