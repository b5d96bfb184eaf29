package demo

import (
	"embed"
	"io/fs"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/specjudge/specjudge/internal/repo/subject"
)

// The history folder has one txtar archive for each commit, whose comment is the
// commit message. Archives are used because a folder with a go.mod cannot be
// embedded. The verdicts folder has rows in the format of `mark --from`.
//
//go:embed history verdicts
var files embed.FS

// The hashes of the commits that the archives produce. A test checks them.
const (
	baseCommit = "d2a88e27f3bb1fb32b044382ef7f54b357abfacc"
	headCommit = "8d42247eea14cd64d0692ca8c68194d2ff404840"
)

// commitsOnMain come before the change that is judged.
const commitsOnMain = 2

// verdictRows returns one of the embedded files of sample verdicts.
func verdictRows(name string) string {
	rows, err := files.ReadFile("verdicts/" + name + ".jsonl")
	if err != nil {
		panic(err) // The file is part of the binary, and a test reads it.
	}
	return string(rows)
}

func history() ([]subject.SampleCommit, error) {
	names, err := fs.Glob(files, "history/*.txtar")
	if err != nil {
		return nil, err
	}
	start := time.Date(2026, time.February, 2, 9, 0, 0, 0, time.UTC)
	commits := make([]subject.SampleCommit, len(names))
	for i, name := range names {
		data, err := files.ReadFile(name)
		if err != nil {
			return nil, err
		}
		archive := txtar.Parse(data)
		commits[i] = subject.SampleCommit{
			Branch: "main", Message: string(archive.Comment), Author: author, Email: "sample@example.com",
			When: start.AddDate(0, 0, i), Files: map[string][]byte{},
		}
		if i >= commitsOnMain {
			commits[i].Branch = "reservations"
		}
		for _, file := range archive.Files {
			commits[i].Files[file.Name] = file.Data
		}
	}
	return commits, nil
}
