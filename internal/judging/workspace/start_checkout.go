package workspace

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// startCheckoutFile is the file in the user's cache that names the commit that was checked out when an evaluation
// of the subject began. That is a fact about this clone, so the evaluation does not store it.
func startCheckoutFile(s *subject.Subject) (string, error) {
	key := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%s", fsutil.RealPath(s.Root()), s.Base(), s.Head()))
	dir, err := fsutil.CacheDir("checkouts")
	return filepath.Join(dir, fmt.Sprintf("%x", key[:16])), err
}

// cacheStartCheckout notes what is checked out, if the judge chose another commit.
func cacheStartCheckout(ctx context.Context, s *subject.Subject) {
	now, err := s.Resolve(ctx, "HEAD")
	if err != nil || now == s.Head() {
		return
	}
	if cacheFile, err := startCheckoutFile(s); err == nil {
		_ = os.WriteFile(cacheFile, []byte(now), 0o600) // Without it, the judge only gets one notice more.
	}
}

// wasChosenFromHistory reports whether the judged commit was already behind the checkout when the evaluation began,
// and the checkout is still on that line. Its later commits are then other work, not a new version of this one.
func wasChosenFromHistory(ctx context.Context, s *subject.Subject, now scoring.Commit) bool {
	cacheFile, err := startCheckoutFile(s)
	if err != nil {
		return false
	}
	content, _ := os.ReadFile(cacheFile)
	then := scoring.Commit(content)
	if then == now {
		return true
	}
	if then == "" || !s.HasCommit(ctx, then) {
		return false
	}
	wasBehind, _ := s.DescendsFrom(ctx, then, s.Head())
	isOnThatLine, _ := s.DescendsFrom(ctx, now, then)
	return wasBehind && isOnThatLine
}
