package report

import (
	"slices"
	"time"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// A section is one of our additions to the method's report. One with nothing
// in it is left out.
type section struct {
	Heading string
	Intro   phrase
	Items   []phrase
	Columns []string
	Rows    [][]phrase
}

func (d *document) addRecord() {
	for _, s := range []section{
		d.subjectSection(), d.assumptions(), d.waivers(), d.roundSection(), d.importSection(), d.consensusSection(),
		d.doubts(), d.mutations(),
		d.spotCheckSection(), d.unconfirmedSection(),
		d.borderline(), d.outsideCitations(), d.diffSurface(), d.gateCommands(), d.arithmetic(),
	} {
		s.Items = slices.DeleteFunc(s.Items, func(item phrase) bool { return len(item) == 0 })
		if len(s.Items)+len(s.Rows) > 0 {
			d.Record = append(d.Record, s)
		}
	}
}

func (d *document) subjectSection() section {
	e := d.Evaluation
	base, head := code(e.Subject.Base).or("the empty tree"), code(e.Subject.Head).or("none")
	switch {
	case e.Subject.Worktree:
		head = join(" on ", literal("the work tree"), code(e.Subject.Head))
	case e.Subject.Head == "" && e.Subject.Base == "":
		base = head
	}
	var pass phrase
	if e.Pass > 0 {
		pass = literal("%d", e.Pass)
	}
	return section{Heading: "Subject and baseline", Items: []phrase{
		labelled("Base", base),
		labelled("Head", head),
		labelled("Repository", code(d.forge.home)),
		labelled("Baseline digest", code(e.Baseline.Digest())),
		labelled("Stories judged",
			list(d.Stories, func(s storyRow) phrase { return concat(s.ID, literal(" (%s)", s.Priority)) })),
		labelled("Names in the spec", d.specLabels()),
		labelled("Pass", pass),
	}}
}

func (d *document) specLabels() phrase {
	var labels []phrase
	add := func(name phrase, inSpec string) {
		if inSpec != "" {
			labels = append(labels, concat(name, literal(" is "), user(inSpec)))
		}
	}
	for _, story := range d.Evaluation.JudgedStories() {
		add(user(story.ID), story.Label)
		for _, ac := range story.ACs {
			add(d.name(story.ID.Requirement(ac.ID)), ac.Label)
		}
	}
	return join("; ", labels...)
}

func (d *document) assumptions() section {
	e := d.Evaluation
	s := section{Heading: "Assumptions"}
	for _, story := range e.JudgedStories() {
		switch {
		case story.Assumed && story.WrittenPriority != "":
			s.Items = append(s.Items, concat(user(story.ID), literal(" is written as "), user(story.WrittenPriority),
				literal(" in the spec, and counted as %s.", story.Priority)))
		case story.Assumed:
			assumed := literal(" no priority: %s is ASSUMED.", story.Priority)
			s.Items = append(s.Items, concat(literal("The spec gives "), user(story.ID), assumed))
		}
	}
	s.Items = append(s.Items, list(e.Subject.Paths, code).between("The judge limited the diff surface to ",
		"; changes and tests elsewhere were not traced or counted."))
	if e.SelfJudged() {
		s.Items = append(s.Items, literal("The judge and the author are the same, "+
			"so this is a self-assessment, and no borderline check may be MET."))
	}
	if judged, all := len(d.Stories), len(e.Baseline.Stories); judged < all {
		s.Items = append(s.Items, literal("The grade covers %d of the baseline's %d stories.", judged, all))
	}
	s.Items = append(s.Items, join("; ", mapped(e.Baseline.OutOfScope, user)...).between("Out of scope, by the PRD: ", ""))
	return s
}

func (d *document) waivers() section {
	s := section{
		Heading: "Waivers",
		Intro:   literal("These criteria have no T-check, so their AC_score is I."),
		Columns: []string{"Waived", "Reason"},
	}
	for _, story := range d.Stories {
		for _, ac := range story.ACs {
			if len(ac.Tests) == 0 {
				s.Rows = append(s.Rows, []phrase{ac.Name, ac.Waiver})
			}
		}
	}
	return s
}

func (d *document) borderline() section {
	s := section{Heading: "Borderline checks", Intro: literal("The judge flagged these as close calls.")}
	if r := d.Result.BorderlineRange; r.Low.Known() {
		s.Intro = concat(s.Intro, literal(" Decided otherwise, they put the grade anywhere from %s.", rangeText(r)))
	}
	for entry := range d.Evaluation.AllChecks() {
		if entry.Judgement.Borderline {
			s.Items = append(s.Items, checkItem(entry))
		}
	}
	return s
}

// checkItem is "S1.AC1.I2 (MET): The response carries the end date".
func checkItem(entry scoring.CheckEntry) phrase {
	return concat(user(entry.Ref), literal(" (%s): ", entry.Judgement.Verdict), user(entry.Text))
}

func (d *document) outsideCitations() section {
	s := section{Heading: "Citations outside the diff surface"}
	all, outside := 0, 0
	for entry := range d.Evaluation.AllChecks() {
		all += len(entry.Judgement.Citations)
		inside := func(c scoring.Citation) bool { return !c.Outside }
		citations := slices.DeleteFunc(slices.Clone(entry.Judgement.Citations), inside)
		outside += len(citations)
		if len(citations) > 0 {
			s.Items = append(s.Items,
				concat(user(entry.Ref), literal(": "), list(citations, func(c scoring.Citation) phrase {
					return d.cite(scoring.Citation{Span: c.Span})
				})))
		}
	}
	s.Intro = literal("In files that the change did not touch: %d of %s. They count.", outside, text.Count(all, "citation"))
	if outside > 2 && outside*2 > all {
		s.Intro = concat(s.Intro, literal(" So many suggest a wrong base."))
	}
	return s
}

func (d *document) diffSurface() section {
	surface := d.Evaluation.Subject.Surface
	s := section{Heading: "Diff surface", Columns: []string{"File", "Kind", "Added", "Deleted"}}
	added, deleted := 0, 0
	for _, file := range surface {
		added, deleted = added+file.Added, deleted+file.Deleted
		s.Rows = append(s.Rows,
			[]phrase{code(file.Path), user(file.Kind), literal("%d", file.Added), literal("%d", file.Deleted)})
	}
	if len(surface) == 0 {
		s.Items = []phrase{literal("No changed file is on record.")}
		return s
	}
	s.Intro = literal("%s, with %s added and %d deleted.", text.Count(len(surface), "file"), text.Count(added, "line"),
		deleted)
	return s
}

func (d *document) gateCommands() section {
	s := section{Heading: "Gate commands", Columns: []string{"Gate", "Command", "Outcome", "Details"}}
	if len(d.Evaluation.Gates) == 0 {
		return s
	}
	for _, name := range scoring.GateNames() {
		gate := d.Evaluation.Gates[name]
		var command phrase
		var details []phrase
		switch {
		case gate.Run != nil:
			command = code(gate.Run.Command)
			details = append(details, attemptText(*gate.Run), labelled("Copy", list(gate.Run.CopyDiffers, user)))
			if gate.Run.Setup != "" {
				details = append(details, labelled("Setup", code(gate.Run.Setup)))
			}
		case gate.Claimed != "" && gate.State() == gate.Claimed:
			details = append(details, literal("as the imported report states"))
		}
		if gate.StillRed {
			details = append(details, literal("red in the round before, and not run since"))
		}
		details = append(details, user(gate.BeforeTheChange()))
		if gate.Probe != nil {
			details = append(details, labelled("Probe", join(", ", code(gate.Probe.Command), attemptText(*gate.Probe))))
		}
		if gate.State() == scoring.GateNotRun {
			details = append(details, labelled("Reason", user(gate.Reason)), labelled("Route to", user(gate.RouteTo)))
		}
		details = append(details, labelled("Note", user(gate.Note)))
		state := literal("%s", gateMark(gate.State()))
		s.Rows = append(s.Rows, []phrase{user(name), command.or(nothing), state, join(" · ", details...).or(nothing)})
	}
	return s
}

func attemptText(attempt scoring.Attempt) phrase {
	took := time.Duration(attempt.Millis) * time.Millisecond
	if took > time.Second {
		took = took.Round(100 * time.Millisecond)
	}
	ending := literal("exit %d in %s", attempt.ExitCode, took)
	switch {
	case attempt.TimedOut:
		ending = literal("timed out after %s", took)
	case attempt.Missing != "":
		ending = concat(code(attempt.Missing), literal(" is not installed"))
	case attempt.Unstarted:
		ending = literal("could not start")
	case attempt.CouldNotStart():
		ending = literal("could not start (exit %d)", attempt.ExitCode)
	}
	if attempt.InPlace {
		ending = concat(ending, literal(", run in place"))
	}
	return concat(ending, list(attempt.Changed, code).between(", and changed ", ""))
}
