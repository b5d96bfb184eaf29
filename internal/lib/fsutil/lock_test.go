package fsutil_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
)

func TestAnOpenEvaluationDoesNotHangBehindAHeldLock(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	path := filepath.Join(t.TempDir(), "ana.eval.json")
	unlock, err := fsutil.Lock(path)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := fsutil.LockWithin(path, 10*time.Millisecond); err == nil || !strings.Contains(err.Error(), "suspended") {
		t.Errorf("got %v", err)
	}
	unlock()
	if unlock, err = fsutil.LockWithin(path, time.Minute); err != nil {
		t.Fatal(err)
	}
	unlock()
}
