package gates

import (
	"context"
	"fmt"
	"os"

	"github.com/specjudge/specjudge/internal/lib/process"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// An Event is one of [Copying], [Started], [Printed], [Ended], [Recorded] and [Noticed].
type Event interface{ event() }

type (
	// Copying comes first, unless the run is in place. A large subject takes a while.
	Copying struct{}
	// Started comes before a command's output.
	Started struct{ Command Command }
	// Printed is a piece of the running command's output, safe for a terminal.
	Printed struct{ Text string }
	// Ended comes after a command's output. A cancelled attempt is not recorded.
	Ended struct {
		Command   Command
		Attempt   scoring.Attempt
		Cancelled bool
	}
	// Recorded says that a gate has been saved in the evaluation's file.
	Recorded struct {
		Name scoring.GateName
		Gate scoring.Gate
	}
	// Warning is a warning that does not stop the run.
	Warning struct{ Text string }
)

func (Copying) event()  {}
func (Started) event()  {}
func (Printed) event()  {}
func (Ended) event()    {}
func (Recorded) event() {}
func (Warning) event()  {}

// A Recorder takes a gate's result, as a change to whatever the gate holds by then.
type Recorder func(name scoring.GateName, change func(*scoring.Gate)) error

// Run is [Plan.RunWith] that saves each gate in the evaluation's file.
func (p *Plan) Run(ctx context.Context, emit func(Event)) (saved []Recorded, err error) {
	err = p.RunWith(ctx, func(name scoring.GateName, change func(*scoring.Gate)) error {
		gate, err := Update(p.evaluationPath, name, change)
		if err == nil {
			saved = append(saved, Recorded{name, gate})
			emit(Recorded{name, gate})
		}
		return err
	}, emit)
	return saved, err
}

// RunWith runs an approved plan and hands each gate to record as it ends. It
// calls emit with one event at a time. Cancelling ends the running command,
// records nothing of it, and returns the context's error. The copy is gone by
// the time that it returns.
func (p *Plan) RunWith(ctx context.Context, record Recorder, emit func(Event)) error {
	if p.NeedsApproval() {
		return ErrUnapproved
	}
	ctx, release := process.Guard(ctx)
	defer release()
	r := runner{Plan: p, emit: emit, record: record, services: process.NewTag()}
	var err error
	switch {
	case p.InPlace:
		r.workDir, err = inPlace(ctx, p.subject, emit)
	case p.AtBase:
		emit(Copying{})
		r.workDir, err = p.inCopyOfBase(ctx)
	default:
		emit(Copying{})
		r.workDir, err = inCopy(ctx, p.subject)
	}
	if err == nil {
		defer r.cleanUp()
		err = r.runAll(ctx)
	}
	if err != nil && ctx.Err() != nil {
		err = ctx.Err()
	}
	return err
}

// A workDir is where commands run: a disposable copy, or the user's checkout.
type workDir interface {
	folder() string
	// differs says how the folder differs from a checkout.
	differs() []string
	// changed lists the subject's files that differ since it was last called.
	changed(ctx context.Context) ([]string, error)
	cleanUp() error
}

type runner struct {
	*Plan
	workDir workDir
	emit    func(Event)
	record  Recorder
	// services are the setup's daemons, such as a database, which the gates may need.
	services process.Tag
	// setup is the setup command, once it has run.
	setup string
}

func (r *runner) cleanUp() {
	r.services.End()
	if err := r.workDir.cleanUp(); err != nil {
		r.emit(Warning{fmt.Sprintf("the copy is still there: %v; delete %s", err, r.workDir.folder())})
	}
}

func (r *runner) runAll(ctx context.Context) error {
	for _, difference := range r.workDir.differs() {
		r.emit(Warning{"the copy differs from a checkout: " + text.Name(difference)})
	}
	var changedBySetup []string
	for i, command := range r.Commands {
		attempt, err := r.attempt(ctx, command)
		switch {
		case err != nil:
		case r.probeReason != nil:
			err = r.record(command.Name.Gate(), markNotRun(attempt, *r.probeReason))
		case command.Name != Setup && r.AtBase:
			err = r.record(command.Name.Gate(), ranAtBase(attempt))
		case command.Name != Setup:
			// A setup has no record of its own, so the first gate tells what it changed.
			attempt.Changed = union(changedBySetup, attempt.Changed)
			changedBySetup = nil
			err = r.record(command.Name.Gate(), ran(attempt))
		case attempt.ExitCode != 0:
			return r.recordFailedSetup(attempt, r.Commands[i+1:])
		default:
			r.setup, changedBySetup = command.Line, attempt.Changed
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *runner) recordFailedSetup(attempt scoring.Attempt, skipped []Command) error {
	for _, command := range skipped {
		change := setupFailed(attempt)
		if r.AtBase {
			change = setupFailedAtBase(attempt, command)
		}
		if err := r.record(command.Name.Gate(), change); err != nil {
			return err
		}
	}
	return nil
}

func (r *runner) attempt(ctx context.Context, command Command) (scoring.Attempt, error) {
	if err := ctx.Err(); err != nil {
		return scoring.Attempt{}, err
	}
	r.emit(Started{command})
	live := liveOutput{show: func(text string) { r.emit(Printed{text}) }}
	var env []string
	// Test runners and installers then neither watch nor ask. But some builds would fail on a warning.
	if _, isSet := os.LookupEnv("CI"); !isSet && command.Name != build && command.Name != lint {
		env = []string{"CI=true"}
	}
	shell := process.Command{
		Shell: command.Line, Dir: r.workDir.folder(), Env: env, Unset: gitLocationVars(),
		Timeout: r.Timeout, OnOutput: live.write,
	}
	if command.Name == Setup {
		shell.Daemons = r.services
	}
	result := process.Run(ctx, shell)
	if result.StartErr != nil {
		result.Output = result.StartErr.Error() + "\n"
		live.write([]byte(result.Output))
	}
	live.flush()
	// What a cancelled command did to the repository is still worth knowing.
	changed, err := r.workDir.changed(context.WithoutCancel(ctx))
	if err != nil {
		r.emit(Warning{fmt.Sprintf("cannot tell what %s changed in the repository: %v", command.Name, err)})
	}
	attempt := scoring.Attempt{
		Command: command.Line, ExitCode: result.ExitCode,
		TimedOut: result.TimedOut, Unstarted: result.StartErr != nil,
		Millis: result.Duration.Milliseconds(), Output: clean(result.Output),
		InPlace: r.InPlace, Changed: changed, Setup: r.setup, CopyDiffers: r.workDir.differs(),
	}
	if attempt.State() == scoring.GateFail {
		attempt.Missing = missingTool(attempt.Output)
	}
	r.emit(Ended{command, attempt, result.Cancelled})
	if result.Cancelled {
		return attempt, context.Canceled
	}
	return attempt, nil
}

// gitLocationVars names the variables by which a git hook would point a command at the real repository.
func gitLocationVars() []string {
	return []string{
		"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX",
	}
}
