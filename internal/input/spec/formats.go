package spec

// A Format is a way of writing a spec.
type Format string

// PRD is any document with acceptance criteria that is in no other format.
const PRD Format = "prd"

// formats has a row for each format. Where several fit a file, the first wins.
var formats = []*formatRules{
	&gherkinRules,
	&openSpecRules,
	&specKitRules,
	&bmadRules,
	&kiroRules,
	&tlcRules,
	&taskRules,
}

// formatRules say how to tell a format and how to read it. A format sets one of
// read, matches and takeOver. The other fields are optional.
type formatRules struct {
	format Format

	// read is for a format with a structure of its own. It fills in the stories,
	// and reports whether the file is in the format. Its error is shown only if
	// no AC is found in any other way.
	read func(*Spec, *page) (bool, error)
	// matches is for a format that lists its ACs under a marker such as
	// "Acceptance Criteria". It tells the format once those lists are read.
	matches func(*markedPage) bool
	// takeOver is for a format whose ACs may stand beside such lists. It runs
	// last, and reports whether it put its own stories in their place.
	takeOver func(*Spec, *markedPage) bool

	// extension is set for a format that is not markdown.
	extension string
	// cues are lower-case words, one of which every file in the format holds.
	// Discovery needs them for a format that has no marker.
	cues []string
	// labelACs gives ids to the ACs of a spec that matches.
	labelACs func(*Spec)
	// qualifierOfTitle gives what follows the title in brackets, or "".
	qualifierOfTitle func(specPath string) string
	// topPriorityIsP1 is set for a format whose scale has no P0.
	topPriorityIsP1 bool
}

// rulesOf gives empty rules for PRD, and for a format that is not known.
func rulesOf(format Format) *formatRules {
	for _, rules := range formats {
		if rules.format == format {
			return rules
		}
	}
	return &formatRules{format: format}
}

// readPage fills in the spec. Its error is that of a format which the file
// seems to be in, and in which it cannot be read.
func (s *Spec) readPage(p *page) error {
	found, err := s.readOwnStructure(p)
	if found && rulesOf(s.Format).extension != "" {
		s.noteLeftOut(s.candidates(p))
		return nil
	}
	s.Title, s.OutOfScope = p.title(), p.outOfScope()
	if !found {
		s.readLists(p)
	}
	if s.acCount() == 0 {
		s.readHeadingACs(p)
	}
	s.accountForTheRest(p)
	s.noteOtherExclusions(p)
	s.findPriorities(p)
	s.noteUnclosed(p)
	return err
}

// readOwnStructure tries the formats that have a reader of their own.
func (s *Spec) readOwnStructure(p *page) (found bool, firstErr error) {
	for _, rules := range formats {
		if rules.read == nil {
			continue
		}
		found, err := rules.read(s, p)
		if firstErr == nil {
			firstErr = err
		}
		if found {
			s.Format = rules.format
			return true, firstErr
		}
	}
	return false, firstErr
}

// readLists reads the lists under markers, and then tells the format.
func (s *Spec) readLists(p *page) {
	marked := s.readMarked(p)
	s.Format = PRD
	for _, rules := range formats {
		if rules.matches != nil && rules.matches(marked) {
			s.Format = rules.format
			break
		}
	}
	if labelACs := rulesOf(s.Format).labelACs; labelACs != nil {
		labelACs(s)
	}
	for _, rules := range formats {
		if rules.takeOver != nil && rules.takeOver(s, marked) {
			s.Format = rules.format
			return
		}
	}
}
