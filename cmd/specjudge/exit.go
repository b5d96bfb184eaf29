package main

import (
	"errors"

	"github.com/specjudge/specjudge/internal/repo/subject"
)

// An exitCode means the same in every command.
type exitCode int

const (
	exitFine exitCode = iota
	exitFallsShort
	exitBadInput
	exitNoComparison
	exitCouldNotStart
	exitTimedOut
	exitBlocked
)

// An exitError ends a command with its code, and with no message if err is nil.
type exitError struct {
	code exitCode
	err  error
}

func (e exitError) Error() string {
	if e.err == nil {
		return ""
	}
	return e.err.Error()
}

func (e exitError) Unwrap() error { return e.err }

// codeOf takes an error with no code of its own for bad input.
func codeOf(err error) exitCode {
	var exit exitError
	switch {
	case err == nil:
		return exitFine
	case errors.As(err, &exit):
		return exit.code
	case errors.Is(err, subject.ErrUnavailable):
		return exitNoComparison
	default:
		return exitBadInput
	}
}
