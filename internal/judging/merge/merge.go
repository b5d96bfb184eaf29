// Package merge joins two versions of one judge's evaluation: two files, or the two sides of a file
// that git left in conflict.
package merge

import (
	"bytes"
	"context"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/internal/storage/openfile"
	"github.com/specjudge/specjudge/scoring"
)

// A Request names the files of a merge.
type Request struct {
	// Path receives the result. If Other is empty, it must be in conflict.
	Path, Other string
	// Ancestor, if set, is the version from which both began.
	Ancestor string
}

// A Result is a merge that was saved.
type Result struct {
	evalfile.Merged
	// OurCopy and TheirCopy keep the file as it was and the other side, if anything is in dispute.
	OurCopy, TheirCopy string
}

// A version is the content of one side, with a name for its errors.
type version struct {
	name string
	data []byte
}

type versions struct{ ancestor, ours, theirs version }

// Run merges and saves. If it fails, no file has changed.
func Run(ctx context.Context, r Request) (result Result, err error) {
	unlock, err := fsutil.Lock(r.Path)
	if err != nil {
		return Result{}, err
	}
	defer unlock()
	old, err := text.ReadBytes(r.Path, evalfile.MaxEvaluation)
	if err != nil {
		return Result{}, err
	}
	found, err := r.findVersions(ctx, old)
	if err != nil {
		return Result{}, err
	}
	result.Merged, err = found.merge(r.Path)
	if err != nil {
		return Result{}, err
	}
	data, err := evalfile.Kind().Encode(r.Path, result.Evaluation)
	if err != nil {
		return Result{}, err
	}
	// A file in conflict may have been edited since git wrote it.
	if r.Other == "" || len(result.Disputes) > 0 {
		result.OurCopy, err = openfile.KeepCopy(r.Path, old)
	}
	if err == nil && len(result.Disputes) > 0 {
		result.TheirCopy, err = openfile.KeepCopy(r.Path, found.theirs.data)
	}
	if err != nil {
		return Result{}, err
	}
	return result, openfile.Replace(r.Path, old, data)
}

func (r Request) findVersions(ctx context.Context, content []byte) (found versions, err error) {
	if r.Other == "" {
		found, err = sidesOfConflict(ctx, r.Path, content)
	} else {
		found.ours = version{r.Path, content}
		found.theirs, err = read(r.Other)
	}
	if err == nil && r.Ancestor != "" {
		found.ancestor, err = read(r.Ancestor)
	}
	return found, err
}

func read(path string) (version, error) {
	data, err := text.ReadBytes(path, evalfile.MaxEvaluation)
	return version{path, data}, err
}

// sidesOfConflict prefers git's index, which has the ancestor too. The markers serve for a conflict
// that was committed as it stood.
func sidesOfConflict(ctx context.Context, path string, content []byte) (versions, error) {
	ancestor, ours, theirs := subject.ConflictSides(ctx, path)
	if ours == nil || theirs == nil {
		if text.RefuseConflict(path, string(content)) == nil {
			return versions{}, text.Errorf(path, 0, "this file is in no conflict; name a second file to merge into it")
		}
		ancestor = nil
		ours, theirs = splitAtMarkers(content)
	}
	return versions{
		ancestor: version{path + " (the ancestor)", ancestor},
		ours:     version{path + " (our side)", ours},
		theirs:   version{path + " (their side)", theirs},
	}, nil
}

// splitAtMarkers returns the content with only our part of each conflict, and with only theirs.
func splitAtMarkers(content []byte) (ours, theirs []byte) {
	const markerLength = 7
	toOurs, toTheirs := true, true
	for line := range bytes.Lines(content) {
		switch string(line[:min(markerLength, len(line))]) {
		case "<<<<<<<":
			toOurs, toTheirs = true, false
		case "|||||||":
			toOurs, toTheirs = false, false
		case "=======":
			toOurs, toTheirs = false, true
		case ">>>>>>>":
			toOurs, toTheirs = true, true
		default:
			if toOurs {
				ours = append(ours, line...)
			}
			if toTheirs {
				theirs = append(theirs, line...)
			}
		}
	}
	return ours, theirs
}

func (v versions) merge(path string) (evalfile.Merged, error) {
	var decoded [3]*scoring.Evaluation
	for i, side := range []version{v.ancestor, v.ours, v.theirs} {
		// Git gives an empty ancestor for a file that both branches added.
		if i == 0 && len(side.data) == 0 {
			continue
		}
		var err error
		decoded[i], err = evalfile.Kind().Decode(side.name, side.data)
		if err != nil {
			return evalfile.Merged{}, err
		}
	}
	merged, err := evalfile.Merge(decoded[0], decoded[1], decoded[2])
	if err != nil {
		return evalfile.Merged{}, &text.Error{Path: path, Err: err}
	}
	return merged, nil
}
