package openfile

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
)

// Update is for a command that changes a file once. It takes the lock, reads the file, and saves
// what change returns. If change fails, the file stays as it was. A missing file is an error,
// unless ifMissing gives the content to start from.
func Update[T any](kind Kind[T], path string, ifMissing *T, change func(T) (T, error)) (value T, err error) {
	var none T
	unlock, err := fsutil.Lock(path)
	if err != nil {
		return none, err
	}
	defer unlock()
	old, err := text.ReadBytes(path, kind.Limit)
	switch {
	case err == nil:
		value, err = kind.Decode(path, old)
	case errors.Is(err, fs.ErrNotExist) && ifMissing != nil:
		value, err = *ifMissing, nil
	}
	if err != nil {
		return none, err
	}
	value, err = change(value)
	if err != nil {
		return none, err
	}
	data, err := kind.Encode(path, value)
	if err != nil {
		return none, err
	}
	return value, Replace(path, old, data)
}

// Replace writes data over a file that holds old, or removes the file if data is nil. The caller
// holds the file's lock. Screens that have the file open will know that specjudge made the change.
func Replace(path string, old, data []byte) error {
	fsutil.RemoveStaleTemps(path)
	if data == nil && old == nil {
		return nil
	}
	if data == nil {
		return os.Remove(path)
	}
	if err := fsutil.WriteFile(path, data); err != nil {
		return err
	}
	logWrite(path, old, data)
	return nil
}

// logWrite adds to the file's log, which lies beside its lock. The log lists the checksums of the
// versions that specjudge has written, and starts anew whenever another program wrote in between.
func logWrite(path string, old, data []byte) {
	const maxVersions = 400
	logPath, versions := readLog(path)
	if replaced := checksum(old); len(versions) == 0 || versions[len(versions)-1] != replaced {
		versions = []string{replaced}
	}
	versions = append(versions, checksum(data))
	versions = versions[max(0, len(versions)-maxVersions):]
	// Without the log, the worst that happens is a needless offer to bring work back.
	_ = os.WriteFile(logPath, []byte(strings.Join(versions, "\n")), 0o600)
}

// onlyWeWrote reports whether the file went from old to data by writes of specjudge alone. Such
// writes are somebody's decisions, whereas git may put back an older state by accident.
func onlyWeWrote(path string, old, data []byte) bool {
	_, versions := readLog(path)
	return slices.Contains(versions, checksum(old)) && versions[len(versions)-1] == checksum(data)
}

func readLog(path string) (logPath string, versions []string) {
	lock, err := fsutil.LockPath(path)
	if err != nil {
		return "", nil
	}
	logPath = lock + ".log"
	data, _ := os.ReadFile(logPath)
	return logPath, strings.Fields(string(data))
}

func checksum(data []byte) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(data)) }
