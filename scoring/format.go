package scoring

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// FormatVersion is the version of the evaluation file that this release writes.
// Version 2 only adds fields to version 1, so reading an older file is all of its migration.
const FormatVersion = 2

// ErrNewerFormat marks a file that a later release wrote.
var ErrNewerFormat = errors.New("written by a newer specjudge")

// A FormatError says where an evaluation's JSON is wrong.
type FormatError struct {
	// Line counts from 1, and is 0 when no one line is at fault.
	Line int
	Err  error
}

func (e *FormatError) Error() string { return e.Err.Error() }

func (e *FormatError) Unwrap() error { return e.Err }

type storedEvaluation struct {
	Version int    `json:"specjudge"`
	Digest  Digest `json:"baseline_digest"`
	*Evaluation
}

// Encode gives the evaluation's file: indented JSON in a stable order.
func (e *Evaluation) Encode() ([]byte, error) {
	if err := e.validate(); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(storedEvaluation{Version: FormatVersion, Digest: e.Baseline.Digest(), Evaluation: e})
	return out.Bytes(), err
}

// Decode reads an evaluation file of this or any earlier release. It refuses
// fields that it does not know, because saving would lose them. Every error is
// a [*FormatError].
func Decode(data []byte) (*Evaluation, error) {
	stored := storedEvaluation{Evaluation: &Evaluation{}}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&stored)
	var syntax *json.SyntaxError
	switch {
	case errors.As(err, &syntax):
		return nil, errorAt(data, syntax.Offset, err)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errorAt(data, int64(len(data)), errors.New("the JSON ends too soon"))
	case stored.Version > FormatVersion:
		return nil, &FormatError{Err: fmt.Errorf("%w (format %d; this one reads up to %d)", ErrNewerFormat,
			stored.Version, FormatVersion)}
	case stored.Version < 1:
		return nil, &FormatError{Err: errors.New(`it has no "specjudge" format version, which is a whole number`)}
	case err != nil:
		return nil, typeError(data, err)
	case len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0:
		return nil, errorAt(data, decoder.InputOffset(), errors.New("there is more text after the evaluation"))
	case stored.Digest != stored.Baseline.Digest():
		return nil, &FormatError{Err: errors.New("its baseline does not match its digest")}
	}
	if err := refuseRepeatedKeys(data); err != nil {
		return nil, err
	}
	if err := stored.validate(); err != nil {
		return nil, &FormatError{Err: err}
	}
	return stored.Evaluation, nil
}

func typeError(data []byte, err error) error {
	var wrongType *json.UnmarshalTypeError
	if errors.As(err, &wrongType) {
		return errorAt(data, wrongType.Offset, fmt.Errorf("%s cannot be a JSON %s", wrongType.Field, wrongType.Value))
	}
	// The decoder gives an unknown field's name, but not its place.
	if name, unknown := strings.CutPrefix(err.Error(), "json: unknown field "); unknown {
		if at := bytes.Index(data, []byte(name+":")); at >= 0 {
			return errorAt(data, int64(at), fmt.Errorf("%s is no field of an evaluation", name))
		}
	}
	return &FormatError{Err: err}
}

func errorAt(data []byte, offset int64, err error) error {
	return &FormatError{Line: 1 + bytes.Count(data[:min(offset, int64(len(data)))], []byte("\n")), Err: err}
}

// validate checks each item by itself. Rules between items are for actions,
// since two writers may each be right and still leave such a rule broken.
func (e *Evaluation) validate() error {
	if faults := e.Baseline.Faults(); len(faults) > 0 {
		return faults[0]
	}
	if len(e.JudgedStories()) == 0 {
		return fmt.Errorf("the baseline has none of the stories %s", join(e.Only))
	}
	for _, name := range slices.Sorted(maps.Keys(e.Gates)) {
		if err := checkEnum("gate", name, GateNames()...); err != nil {
			return err
		}
	}
	return errors.Join(
		e.checkDetails(),
		e.Origin.Sample.check(),
		checkValues(e.Checks, Judgement.check),
		checkValues(e.Categories, CategoryJudgement.check),
		checkValues(e.Examinations, Examination.check),
		checkValues(e.Gates, Gate.check),
		checkValues(e.Severities, func(s Severity) error { return checkEnum("severity", s, severities...) }),
		checkValues(e.Mutations, Mutation.check),
		checkList(e.Ledger, additionID, Addition.check),
		checkList(e.Scope.Entries, traceID, Trace.check),
		checkList(e.Inventory.Tests, testID, Test.check),
	)
}

func (d Details) checkDetails() error {
	if blank(d.Judge) {
		return errors.New("an evaluation needs its judge's name")
	}
	if d.Pass < 0 {
		return errors.New("passes count from 1")
	}
	return nil
}

// checkValues reports the fault with the lowest key, so that it is the same
// one every time.
func checkValues[K ~string | ~int, V any](items map[K]V, check func(V) error) error {
	var lowest K
	var fault error
	for key, value := range items {
		if err := check(value); err != nil && (fault == nil || key < lowest) {
			lowest, fault = key, fmt.Errorf("%v: %w", key, err)
		}
	}
	return fault
}

func checkList[T any, ID ~string](items []T, idOf func(*T) ID, check func(T) error) error {
	seen := make(map[ID]bool, len(items))
	for i := range items {
		id := idOf(&items[i])
		if seen[id] {
			return fmt.Errorf("%s stands twice", id)
		}
		seen[id] = true
		if err := check(items[i]); err != nil {
			return fmt.Errorf("%s: %w", id, err)
		}
	}
	return nil
}
