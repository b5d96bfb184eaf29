package align

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/jsonfile"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/openfile"
)

// A RecordFile keeps what people decided about an alignment, as versioned JSON of
// its own, so that the members' files never change.
type RecordFile[Record any] struct{ Path string }

const (
	recordVersion = 1
	maxRecord     = 256 * text.MiB
)

type versioned[Record any] struct {
	Version int    `json:"specjudge"`
	Record  Record `json:"decisions"`
}

// FindRecordFile finds the file of that name in a member's folder. If there is none
// yet, it will be in the first member's.
func FindRecordFile[Record any](members []*Member, name string) RecordFile[Record] {
	var found []string
	for _, m := range members {
		path := filepath.Join(filepath.Dir(m.Path), name)
		if _, err := os.Stat(path); err == nil {
			found = append(found, path)
		}
	}
	if len(found) == 0 {
		return RecordFile[Record]{filepath.Join(filepath.Dir(members[0].Path), name)}
	}
	return RecordFile[Record]{slices.Min(found)}
}

// Fingerprint is a short name for a set of texts, in whatever order.
func Fingerprint(texts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(slices.Sorted(slices.Values(texts)), "\x00")))
	return hex.EncodeToString(sum[:6])
}

// Kind is the file's format. A caller that keeps the file open adds its policy for merging.
func (RecordFile[Record]) Kind(noun string) openfile.Kind[Record] {
	return openfile.Kind[Record]{Noun: noun, Limit: maxRecord, Decode: decodeRecord[Record], Encode: encodeRecord[Record]}
}

// Load reads the record. A missing file gives an empty one.
func (f RecordFile[Record]) Load() (record Record, err error) {
	data, err := text.ReadBytes(f.Path, maxRecord)
	if errors.Is(err, fs.ErrNotExist) {
		return record, nil
	}
	if err != nil {
		return record, err
	}
	return decodeRecord[Record](f.Path, data)
}

// Update changes the record under the file's lock, so that two writers both succeed. If change
// fails, the file stays as it was.
func (f RecordFile[Record]) Update(change func(*Record) error) (Record, error) {
	return openfile.Update(f.Kind("record"), f.Path, new(Record), func(record Record) (Record, error) {
		err := change(&record)
		return record, err
	})
}

func encodeRecord[Record any](_ string, record Record) ([]byte, error) {
	return jsonfile.Format(versioned[Record]{recordVersion, record})
}

func decodeRecord[Record any](path string, data []byte) (record Record, err error) {
	content, err := text.Decode(data)
	if err != nil {
		return record, &text.Error{Path: path, Err: err}
	}
	if err := text.RefuseConflict(path, content); err != nil {
		return record, err
	}
	var stored versioned[Record]
	decoder := json.NewDecoder(strings.NewReader(content))
	// Saving would lose a field that this release does not know.
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&stored)
	line := 0
	var syntax *json.SyntaxError
	switch {
	case stored.Version > recordVersion:
		return record, text.Errorf(path, 0, "written by a newer specjudge (format %d); upgrade specjudge to open it",
			stored.Version)
	case errors.As(err, &syntax):
		line = 1 + strings.Count(content[:min(int(syntax.Offset), len(content))], "\n")
	case err != nil:
	case stored.Version < 1:
		err = errors.New(`it has no "specjudge" format version`)
	case strings.TrimSpace(content[decoder.InputOffset():]) != "":
		err = errors.New("there is more text after the JSON")
	default:
		return stored.Record, nil
	}
	return record, text.Errorf(path, line,
		"the file is damaged: %w; restore it from git, or remove it to start afresh", err)
}
