package verify

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
	"github.com/specjudge/specjudge/internal/repocheck/verify/specdoc"
)

// A session is one run of verification. It holds all that the rules look at, so
// they do no I/O except to ask whether a path in a design exists.
type session struct {
	options   Options
	workspace sidecar.Workspace
	config    sidecar.Config
	// givenPolicy is the one of --policy.
	givenPolicy *sidecar.Policy
	ComparisonResult

	// specs are those that were read, and selected those that are verified.
	specs    []*sidecar.Spec
	selected []*target
	// claimants has an entry for each change, except when one spec was named.
	claimants [][]claimant
	commands  []CommandResult
	// skipsCommands is set when no command may run, so none is faulted for not running.
	skipsCommands bool
}

// A target is a selected spec.
type target struct {
	*sidecar.Spec
	session *session
	policy  sidecar.Policy
	// matchedBy says, for the report, which changes the spec claims and why.
	matchedBy []string
	// own are the changes that the spec is responsible for.
	own []Change
	// basePlan is the plan hash at the base commit, when the change edits the plan.
	basePlan  specdoc.Hash
	verifiers []VerifierResult
}

// openSession reads the workspace while git makes the comparison.
func openSession(ctx context.Context, options Options) (*session, error) {
	workspace, err := sidecar.Find(options.Dir)
	if err != nil {
		return nil, err
	}
	s := &session{options: options, workspace: workspace}
	s.config, err = workspace.ReadConfig()
	if err != nil {
		return nil, err
	}
	if options.Policy != "" {
		policy := workspace.ReadPolicy(options.Policy, "")
		if policy.Path == "" {
			return nil, text.Errorf(options.Policy, 0,
				"there is no such policy file; give its path from %s", workspace.Root)
		}
		s.givenPolicy = &policy
	}
	var git errgroup.Group
	git.Go(func() (err error) {
		s.ComparisonResult, err = Compare(ctx, workspace, options.Comparison)
		return err
	})
	readErr := s.readSpecs(ctx)
	if err := git.Wait(); err != nil {
		return nil, err
	}
	if s.Unavailable != nil {
		// The failed comparison is what gets reported, even if a spec could not be read.
		s.specs = slices.DeleteFunc(s.specs, func(spec *sidecar.Spec) bool { return spec == nil })
		readErr = nil
	}
	return s, readErr
}

func (s *session) readSpecs(ctx context.Context) error {
	names, err := s.workspace.SpecNames()
	if s.options.Select == Single {
		names = make([]string, 1)
		names[0], err = s.workspace.SpecName(s.options.Name)
	}
	if err != nil {
		return err
	}
	s.specs = make([]*sidecar.Spec, len(names))
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		readers.Go(func() (err error) {
			s.specs[i], err = s.workspace.ReadSpec(name)
			return err
		})
	}
	if err := readers.Wait(); err != nil {
		return err
	}
	var heads []string
	for _, spec := range s.specs {
		for _, record := range spec.Evidence.Records {
			if record.Accepted() {
				heads = append(heads, record.Repository.HeadAfter)
			}
		}
	}
	diverged, err := subject.Diverged(ctx, s.workspace.Root, heads)
	for _, spec := range s.specs {
		spec.AssessEvidence(diverged)
	}
	return err
}

// selectSpecs selects the specs to verify. The one called name is selected even if it claims nothing.
func (s *session) selectSpecs(ctx context.Context, name string) error {
	if s.options.Select != Single {
		s.claimants = make([][]claimant, len(s.Changes))
	}
	for _, spec := range s.specs {
		t := &target{Spec: spec, session: s, policy: s.options.policyFor(spec, s.givenPolicy)}
		if s.options.Select != Single {
			t.matchedBy = s.recordClaims(spec)
		}
		if s.options.Select != Changed || len(t.matchedBy) > 0 || spec.Name == name {
			t.own = s.ownChanges(spec)
			s.selected = append(s.selected, t)
		}
	}
	return s.readBasePlans(ctx)
}

// editedPlan is the change to a managed spec's tasks.md, if that was there before.
func (t *target) editedPlan() (Change, bool) {
	i, found := findChange(t.session.Changes, t.PathOf(sidecar.Tasks))
	if !found || t.State == nil || !t.Has(sidecar.Tasks) {
		return Change{}, false
	}
	change := t.session.Changes[i]
	return change, change.Type == subject.FileModified || change.Type == subject.FileRenamed
}

func (s *session) readBasePlans(ctx context.Context) error {
	var paths []string
	for _, t := range s.selected {
		if change, edited := t.editedPlan(); edited {
			paths = append(paths, s.prefix+change.Path)
		}
	}
	contents, err := subject.FilesAt(ctx, s.workspace.Root, orZero(s.BaseSHA), paths)
	for _, t := range s.selected {
		if data, found := contents[s.prefix+t.PathOf(sidecar.Tasks)]; found {
			t.basePlan = specdoc.PlanHash(data)
		}
	}
	return err
}
