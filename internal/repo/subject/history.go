package subject

import (
	"context"
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// A LogEntry is a commit with the files that it changed. A merge lists none.
type LogEntry struct {
	Hash    scoring.Commit
	Parents []scoring.Commit
	Message string
	Added   []string
	Edited  []string
	Deleted []string
}

// ReadHistory lists the latest commits of the checkout and of every branch, children before parents.
// A renamed file counts as deleted and added.
func ReadHistory(ctx context.Context, root string, limit int) ([]LogEntry, error) {
	const commitStart = "\x00\x01"
	out, err := runGit(ctx, root, "log", "-z", fmt.Sprint("-", limit), "--date-order", "--format=%x00%x01%H %P%n%B",
		"--name-status", "--no-renames", "--no-show-signature", "--root", "HEAD", "--branches", "--remotes", "--")
	if err != nil {
		return nil, err
	}
	var entries []LogEntry
	for _, record := range strings.Split(string(out), commitStart)[1:] {
		fields := strings.Split(record, "\x00")
		hashes, message, _ := strings.Cut(fields[0], "\n")
		entry := LogEntry{Message: strings.TrimSpace(message)}
		for i, hash := range strings.Fields(hashes) {
			if i == 0 {
				entry.Hash = scoring.Commit(hash)
			} else {
				entry.Parents = append(entry.Parents, scoring.Commit(hash))
			}
		}
		for i := 1; i+1 < len(fields); i += 2 {
			switch status, path := strings.TrimSpace(fields[i]), fields[i+1]; status {
			case "A":
				entry.Added = append(entry.Added, path)
			case "D":
				entry.Deleted = append(entry.Deleted, path)
			default:
				entry.Edited = append(entry.Edited, path)
			}
		}
		entries = append(entries, entry)
	}
	return entries, nil
}
