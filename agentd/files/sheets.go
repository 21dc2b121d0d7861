package files

import (
	"context"

	"outrigger/agentd/folders"
	"outrigger/shared/daemon"
	"outrigger/shared/workbook"
)

const maxSheetColumns = 256

func (f *service) previewSheets(ctx context.Context, request daemon.PathRequest) (daemon.SheetsReply, error) {
	return at(ctx, f, "preview", request.Path, f.Folders.Resolve, func(place *folders.Place) (reply daemon.SheetsReply, err error) {
		content, err := readWhole(place, daemon.MaxSheetBytes)
		if err != nil {
			return reply, err
		}
		if reply.Data.Sheets, err = readSheets(content); err != nil {
			return reply, daemon.Fail(daemon.CodeWrongType, "%s cannot be read as an .xlsx workbook (%v). Download it instead.", "无法将 %s 作为 .xlsx 工作簿读取（%v）。请改为下载。", place.Path, err)
		}
		return reply, nil
	})
}

func readSheets(content []byte) ([]daemon.SheetPreview, error) {
	sheets, err := workbook.Read(content, daemon.MaxSheetRows)
	previews := make([]daemon.SheetPreview, len(sheets))
	for index, sheet := range sheets {
		previews[index] = previewOf(sheet)
		previews[index].Index = index
	}
	return previews, err
}

func previewOf(sheet workbook.Sheet) daemon.SheetPreview {
	preview := daemon.SheetPreview{
		Name: sheet.Name, TotalRows: sheet.TotalRows, Rows: make([][]string, len(sheet.Rows)),
		Hidden: sheet.Hidden, HiddenRows: sheet.HiddenRows, HiddenColumns: sheet.HiddenColumns,
		Values: map[string]string{}, Links: map[string]string{},
	}
	for row, cells := range sheet.Rows {
		preview.ColCount, preview.Rows[row] = max(preview.ColCount, len(cells)), []string{}
		for column, cell := range cells[:min(len(cells), maxSheetColumns)] {
			preview.Rows[row] = append(preview.Rows[row], cell.Text)
			if cell.Value != "" {
				preview.Values[workbook.Address(row, column)] = cell.Value
			}
			if cell.Link != "" {
				preview.Links[workbook.Address(row, column)] = cell.Link
			}
		}
	}
	for _, merge := range sheet.Merges {
		preview.Merges = append(preview.Merges, merge.Range)
	}
	return preview
}
