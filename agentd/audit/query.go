package audit

import (
	"bufio"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"outrigger/shared/daemon"
)

const extension = ".jsonl"

// dates lists the days that have a log, newest first.
func (l *Log) dates() []string {
	files, _ := os.ReadDir(l.dir)
	dates := []string{}
	for _, file := range slices.Backward(files) {
		if date, ok := strings.CutSuffix(file.Name(), extension); ok {
			dates = append(dates, date)
		}
	}
	return dates
}

// Query returns the last entries of one day.
func (l *Log) Query(request daemon.LogsRequest) (daemon.LogsReply, error) {
	reply := daemon.LogsReply{Entries: []daemon.LogEntry{}, Dates: l.dates()}
	if request.Date == "" && len(reply.Dates) > 0 {
		request.Date = reply.Dates[0]
	}
	if _, err := time.Parse(time.DateOnly, request.Date); err != nil && request.Date != "" {
		return reply, daemon.Fail(daemon.CodeBadRequest, "%q is not a date. Write it like 2026-01-31.", "%q 不是日期。请写成 2026-01-31 的形式。", request.Date)
	}
	if request.Category != "" && !slices.Contains(daemon.LogCategories, request.Category) {
		return reply, daemon.Fail(daemon.CodeBadRequest, "There is no category %q. Choose from %s.", "没有 %q 这个类别。可选：%s。", request.Category, strings.Join(daemon.LogCategories, ", "))
	}
	if !slices.Contains(reply.Dates, request.Date) {
		return reply, nil
	}
	file, err := os.Open(filepath.Join(l.dir, request.Date+extension))
	if err != nil {
		return reply, err
	}
	defer file.Close()

	limit := min(cmp.Or(max(request.Limit, 0), 100), daemon.MaxLogEntries)
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, daemon.MaxJSONBytes)
	for lines.Scan() {
		var entry daemon.LogEntry
		// A line cut short by a crash is skipped.
		if json.Unmarshal(lines.Bytes(), &entry) != nil || request.Category != "" && entry["category"] != request.Category {
			continue
		}
		if written, _ := entry[formatKey].(float64); written > format {
			return reply, daemon.Fail("newer_format", "A newer agentd wrote the log of %s. Update agentd to read it.", "%s 的日志由更新版本的 agentd 写入，请更新 agentd 后再查看。", request.Date)
		}
		delete(entry, formatKey)
		reply.Total++
		reply.Entries = append(reply.Entries[max(0, len(reply.Entries)+1-limit):], entry)
	}
	slices.Reverse(reply.Entries)
	return reply, lines.Err()
}

// Expire removes the days that are no longer kept.
func (l *Log) Expire(now time.Time) {
	oldest := now.AddDate(0, 0, -daemon.DaysOfLogs).Format(time.DateOnly)
	for _, date := range l.dates() {
		if date < oldest {
			_ = os.Remove(filepath.Join(l.dir, date+extension))
		}
	}
}
