package files

import (
	"bytes"
	"context"
	"errors"

	"github.com/xuri/excelize/v2"

	"outrigger/agentd/folders"
	"outrigger/shared/daemon"
)

const (
	maxUnzippedBytes = 400 << 20
	maxSheetColumns  = 256
)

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
	book, err := excelize.OpenReader(bytes.NewReader(content), excelize.Options{UnzipSizeLimit: maxUnzippedBytes})
	if err != nil {
		return nil, err
	}
	defer book.Close()
	sheets := []daemon.SheetPreview{}
	for index, name := range book.GetSheetList() {
		sheet := daemon.SheetPreview{Name: name, Index: index, Rows: [][]string{}}
		rows, err := book.Rows(name)
		if err != nil {
			return nil, err
		}
		for rows.Next() && err == nil {
			if sheet.TotalRows++; sheet.TotalRows <= daemon.MaxSheetRows {
				var cells []string
				cells, err = rows.Columns()
				sheet.ColCount = max(sheet.ColCount, len(cells))
				sheet.Rows = append(sheet.Rows, append([]string{}, cells[:min(len(cells), maxSheetColumns)]...))
			}
		}
		if err = errors.Join(err, rows.Close()); err != nil {
			return nil, err
		}
		sheets = append(sheets, sheet)
	}
	return sheets, nil
}
