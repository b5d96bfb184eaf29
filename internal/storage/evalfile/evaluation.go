// Package evalfile names, loads and saves evaluation files.
package evalfile

import (
	"bytes"
	"errors"
	"io/fs"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/openfile"
	"github.com/specjudge/specjudge/scoring"
)

// MaxEvaluation is the size limit of an evaluation's file.
const MaxEvaluation = 256 * text.MiB

// Load reads an evaluation.
func Load(path string) (*scoring.Evaluation, error) {
	data, err := text.ReadBytes(path, MaxEvaluation)
	if err != nil {
		return nil, err
	}
	return decode(path, data)
}

func decode(path string, data []byte) (*scoring.Evaluation, error) {
	const cure = "restore it from git or a backup, or name the *.eval.json that `specjudge new` printed"
	data, err := text.ToUTF8(data)
	if err != nil {
		return nil, text.Errorf(path, 0, "a damaged evaluation, or none: it holds binary data; %s", cure)
	}
	evaluation, err := scoring.Decode(data)
	var fault *scoring.FormatError
	switch {
	case !errors.As(err, &fault):
		return evaluation, err
	case errors.Is(err, scoring.ErrNewerFormat):
		return nil, text.Errorf(path, 0, "%w; upgrade specjudge to open it", err)
	}
	var conflict *text.Error
	if errors.As(text.RefuseConflict(path, string(data)), &conflict) {
		return nil, text.Errorf(path, conflict.Line,
			"the file holds merge-conflict markers; run `specjudge merge` on it, which keeps the work of both sides")
	}
	if start := bytes.TrimSpace(data); bytes.HasPrefix(start, []byte("#")) || bytes.HasPrefix(start, []byte("---")) {
		return nil, text.Errorf(path, 0, "this is markdown, and no evaluation; name a *.eval.json, "+
			"which `specjudge new` makes of a baseline and `specjudge import` of a report")
	}
	return nil, text.Errorf(path, fault.Line, "a damaged evaluation, or none: %w; %s", err, cure)
}

func encode(path string, evaluation *scoring.Evaluation) ([]byte, error) {
	data, err := evaluation.Encode()
	if err != nil {
		return nil, &text.Error{Path: path, Err: err}
	}
	if len(data) > MaxEvaluation {
		return nil, text.Errorf(path, 0, "the evaluation would pass the limit of 256 MiB; cite shorter ranges")
	}
	return data, nil
}

// Create writes a new evaluation. If the file exists it is left alone, and the
// error matches [fs.ErrExist].
func Create(path string, evaluation *scoring.Evaluation) error {
	data, err := encode(path, evaluation)
	if err != nil {
		return err
	}
	err = fsutil.CreateFile(path, data)
	if errors.Is(err, fs.ErrExist) {
		return text.Errorf(path, 0, "%w; resume it with `specjudge score`, or name another with -o", fs.ErrExist)
	}
	return err
}

// Update takes the file's lock, rereads it, lets change apply its actions and
// saves the outcome. If change fails the file stays as it was.
func Update(path string, change func(*scoring.Evaluation) error) (*scoring.Evaluation, error) {
	return openfile.Update(Kind(), path, nil, func(e *scoring.Evaluation) (*scoring.Evaluation, error) {
		return e, change(e)
	})
}
