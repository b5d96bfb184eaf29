package verify

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
)

// This file holds the rules about verification commands and verifiers.

// atCommand files a finding under the one spec that requires the command, if just one does.
func atCommand(name string, requiredBy []string, what string, supporting facts) finding {
	f := finding{message: fmt.Sprintf("The command %s %s.", name, what), facts: supporting}
	f.facts["command"] = name
	if len(requiredBy) == 1 {
		f.spec = requiredBy[0]
	}
	return f
}

func failedCommands(s *session) (found []finding) {
	const tailSize = 2000
	for _, c := range s.commands {
		failed := !c.Passed && !c.TimedOut
		if !c.Required || !failed || s.skipsCommands {
			continue
		}
		var tail *string
		if c.Disposition == Executed {
			tail = new(strings.ToValidUTF8(c.Stderr[max(0, len(c.Stderr)-tailSize):], ""))
		}
		found = append(found, atCommand(c.Name, c.RequiredBy, c.Describe(), facts{
			"argv": c.Argv, "disposition": c.Disposition, "exitCode": c.ExitCode, "spawnFailed": c.StartErr != nil,
			"requiredBySpecs": c.RequiredBy, "stderrTail": tail,
		}))
	}
	return found
}

func unconfiguredCommands(s *session) (found []finding) {
	named := s.namedCommands()
	for _, command := range s.config.Commands {
		delete(named, command.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		what := "is required by " + joinNames(named[name]) + ", but is not in " + sidecar.ConfigPath
		found = append(found, atCommand(name, named[name], what, facts{"requiredBySpecs": named[name]}))
	}
	return found
}

func timedOutCommands(s *session) (found []finding) {
	for _, c := range s.commands {
		if !c.TimedOut {
			continue
		}
		f := atCommand(c.Name, c.RequiredBy, c.Describe(), facts{
			"argv": c.Argv, "required": c.Required, "durationMs": c.DurationMs,
		})
		if !c.Required {
			f.fixedSeverity = sidecar.Warning
		}
		found = append(found, f)
	}
	return found
}

func failedVerifiers(t *target) (found []finding) {
	for _, v := range t.verifiers {
		if v.Status == VerifierPassed {
			continue
		}
		summary := strings.TrimRight(v.Summary, ". ")
		f := finding{
			message: fmt.Sprintf("The verifier %s %s: %s.", v.ID, v.Status.Describe(), summary),
			facts: facts{
				"extensionId": v.ID, "extensionVersion": v.Version, "status": v.Status,
				"required": v.Required, "diagnosticCount": len(v.Diagnostics),
			},
			fixedSeverity: sidecar.Error,
		}
		if !v.Required || t.policy.Rules["SBV026"].Severity == sidecar.Warning {
			f.fixedSeverity = sidecar.Warning
		}
		found = append(found, f)
	}
	return found
}
