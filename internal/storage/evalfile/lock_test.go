package evalfile

import (
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestAnOpenEvaluationDoesNotHangBehindAHeldLock(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	path := filepath.Join(t.TempDir(), "ana.eval.json")
	unlock, err := Lock(path)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := lockWithin(path, 10*time.Millisecond); err == nil || !strings.Contains(err.Error(), "suspended") {
		t.Errorf("got %v", err)
	}
	unlock()
	if unlock, err = lockWithin(path, time.Minute); err != nil {
		t.Fatal(err)
	}
	unlock()
}
