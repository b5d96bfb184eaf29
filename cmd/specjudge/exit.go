package main

import (
	"errors"

	"github.com/specjudge/specjudge/internal/repo/subject"
)

// An exitCode means the same in every command.
type exitCode int

const (
	exitOK exitCode = iota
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

// isSilent reports whether an error carries only an exit code, since the command has printed its result.
func isSilent(err error) bool {
	exit, isExit := errors.AsType[exitError](err)
	return isExit && exit.err == nil
}

// exitCodeOf is the exit code for an error. One with no code of its own counts as bad input.
func exitCodeOf(err error) exitCode {
	var exit exitError
	switch {
	case err == nil:
		return exitOK
	case errors.As(err, &exit):
		return exit.code
	case errors.Is(err, subject.ErrUnavailable):
		return exitNoComparison
	default:
		return exitBadInput
	}
}
