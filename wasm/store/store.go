// Package store is the core's view of IndexedDB: ordered keys and atomic, durable commits.
package store

import (
	"encoding/json"
	"fmt"

	"github.com/tidwall/gjson"

	"outrigger/shared/i18n"
)

// Store holds records in key order.
type Store interface {
	// Read returns the values of the keys from first to last, both included.
	Read(first, last string) ([][]byte, error)
	// Commit writes all of the records or none, and returns once they are on disk.
	Commit(records ...Record) error
}

// Record is a key and its value. A nil value deletes the key.
type Record struct {
	Key   string
	Value []byte
	// Whole makes it delete every key that starts with Key.
	Whole bool
}

// Without returns the record that deletes every key that starts with prefix.
func Without(prefix string) Record { return Record{Key: prefix, Whole: true} }

// JSON makes a record of a value that is plain data.
func JSON(key string, value any) Record {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Errorf("encoding %s: %w", key, err))
	}
	return Record{Key: key, Value: encoded}
}

// Load decodes the record at key over into, as Decode does, and leaves into alone if there is none.
func Load(s Store, key string, newest int, into any) error {
	values, err := s.Read(key, key)
	if err != nil || len(values) == 0 {
		return err
	}
	return Decode(values[0], newest, into)
}

// ErrNewer refuses what a later release has stored.
var ErrNewer = &i18n.Problem{Code: "newer_format", Message: i18n.T(
	"A newer version of Outrigger has saved data in this browser. Update the extension to use it; nothing was changed.",
	"更新版本的 Outrigger 已在此浏览器中保存数据。请更新扩展后再使用；数据未被更改。")}

// Decode refuses JSON whose "version" or "format" is above newest, whatever shape the rest of it has.
func Decode(value []byte, newest int, into any) error {
	if max(gjson.GetBytes(value, "version").Int(), gjson.GetBytes(value, "format").Int()) > int64(newest) {
		return ErrNewer
	}
	return json.Unmarshal(value, into)
}

// List decodes every record whose key starts with prefix.
func List[T any](s Store, prefix string) ([]T, error) {
	values, err := s.Read(prefix, prefix+"\uffff")
	if err != nil {
		return nil, err
	}
	list := make([]T, len(values))
	for i, value := range values {
		if err := json.Unmarshal(value, &list[i]); err != nil {
			return nil, fmt.Errorf("reading record %d of %s: %w", i+1, prefix, err)
		}
	}
	return list, nil
}

// Unwritable explains a failed commit.
func Unwritable(err error) *i18n.Problem {
	return &i18n.Problem{
		Code:    "storage",
		Message: i18n.T("The browser could not save this. Free some disk space, then try again.", "浏览器无法保存。请释放磁盘空间后重试。"),
		Detail:  err.Error(),
	}
}
