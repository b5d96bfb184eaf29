package spec

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	gherkin "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"
	"golang.org/x/text/unicode/norm"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// Gherkin is a .feature file, in any of Cucumber's languages. Each scenario is an AC.
const Gherkin Format = "gherkin"

var gherkinRules = formatRules{format: Gherkin, extension: ".feature", read: (*Spec).readGherkin}

// gherkinLanguages lists the parser's languages, as it has no list of its own. English comes first.
const gherkinLanguages = `en pt fr es de ja af am amh an ar ast az be bg bm bs ca cs cy-GB da el em en-Scouse en-au
en-lol en-old en-pirate en-tx eo et fa fi ga gj gl he hi hr ht hu id is it jv ka kn ko lt lu lv mk-Cyrl mk-Latn ml mn
mr ne nl no pa pl ro ru sk sl sr-Cyrl sr-Latn sv ta te th tlh tr tt uk ur uz vi zh-CN zh-TW`

// linesAboveFeature is how long a title on top of a feature may be.
const linesAboveFeature = 4

var (
	languageLine = text.Pattern(`(?i)^#\s*language\s*:\s*([\w-]+)\s*$`)
	// languagesOfFeature maps a feature keyword, in lower case, to those that use it.
	languagesOfFeature = sync.OnceValue(func() map[string][]string {
		byKeyword := map[string][]string{}
		for language := range strings.FieldsSeq(gherkinLanguages) {
			for _, keyword := range gherkin.DialectsBuiltin().GetDialect(language).FeatureKeywords() {
				byKeyword[strings.ToLower(keyword)] = append(byKeyword[strings.ToLower(keyword)], language)
			}
		}
		return byKeyword
	})
)

// findFeature gives the index of the Feature line and its possible languages,
// a declared one first.
func findFeature(lines []string) (int, []string) {
	declared, others := "", 0
	for i, line := range lines {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' || line[0] == '@' {
			if m := languageLine().FindStringSubmatch(line); m != nil {
				declared = m[1]
			}
			continue
		}
		keyword, _, found := strings.Cut(norm.NFC.String(line), ":")
		candidates := languagesOfFeature()[strings.ToLower(strings.TrimSpace(keyword))]
		if found && candidates != nil {
			if at := indexFold(candidates, declared); at >= 0 {
				return i, candidates[at : at+1]
			}
			return i, candidates
		}
		others++
		if others > linesAboveFeature || isDocStringMark(line) {
			break
		}
	}
	return 0, nil
}

// indexFold is slices.Index without regard to letter case.
func indexFold(words []string, wanted string) int {
	return slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, wanted) })
}

func isDocStringMark(line string) bool { return hasAnyPrefix(line, `"""`, "```") }

// readGherkin reports whether the file is a feature with a scenario. Its error
// is for a file that starts as a feature and cannot be parsed.
func (s *Spec) readGherkin(*page) (bool, error) {
	start, candidates := findFeature(s.Lines)
	var failure error
	for _, language := range candidates {
		dialect := gherkin.DialectsBuiltin().GetDialect(language)
		feature, err := parseFeature(&lineScanner{lines: s.Lines, start: start, respell: dialect}, language)
		if err != nil {
			// Respelling may have made a step of a line of description.
			feature, err = parseFeature(&lineScanner{lines: s.Lines, start: start}, language)
		}
		if err != nil {
			failure = cmp.Or(failure, s.gherkinError(err))
		} else if acs := s.scenarios(feature); len(acs) > 0 {
			s.Title = feature.Name
			s.Stories = []Story{{Title: feature.Name, Line: start + 1, ACs: acs}}
			return true, nil
		}
	}
	return false, failure
}

func parseFeature(scanner *lineScanner, language string) (*messages.Feature, error) {
	builder := gherkin.NewAstBuilder(func() string { return "" })
	parser := gherkin.NewParser(builder)
	parser.StopAtFirstError(true)
	if err := parser.Parse(scanner, gherkin.NewLanguageMatcher(gherkin.DialectsBuiltin(), language)); err != nil {
		return nil, err
	}
	return cmp.Or(builder.GetGherkinDocument().Feature, &messages.Feature{}), nil
}

// gherkinError rewords the parser's first error, which holds its line only as text.
func (s *Spec) gherkinError(err error) error {
	message, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "Parser errors:\n"), "\n")
	var line, column int
	if _, scanErr := fmt.Sscanf(message, "(%d:%d)", &line, &column); scanErr == nil {
		_, message, _ = strings.Cut(message, ": ")
	}
	message = strings.ReplaceAll(message, "#", "")
	return text.Errorf(s.Path, min(line, len(s.Lines)), "this is not valid Gherkin (%s); correct the line", message)
}

// A lineScanner feeds the parser lines of any length, without what is above the
// feature, and with keywords in the letter case that it wants.
type lineScanner struct {
	lines       []string
	start, next int
	// respell is the dialect whose keywords are put in their proper case, or nil.
	respell *gherkin.Dialect
	// docString is the delimiter of the open doc string, if one is open.
	docString  string
	inScenario bool
}

func (l *lineScanner) Scan() (*gherkin.Line, bool, error) {
	l.next++
	line := &gherkin.Line{LineNumber: l.next, AtEof: l.next > len(l.lines)}
	if !line.AtEof && l.next > l.start {
		raw := l.lines[l.next-1]
		trimmed := strings.TrimLeft(raw, " \t\u00a0")
		line.TrimmedLineText = l.spell(norm.NFC.String(trimmed))
		line.LineText = strings.Repeat(" ", len(raw)-len(trimmed)) + line.TrimmedLineText
	}
	return line, line.AtEof, nil
}

// spell corrects the letter case of a line's keyword, outside doc strings.
func (l *lineScanner) spell(line string) string {
	switch {
	case l.respell == nil:
	case l.docString != "":
		if strings.HasPrefix(line, l.docString) {
			l.docString = ""
		}
	case isDocStringMark(line):
		l.docString = line[:3]
	default:
		return l.spellKeyword(line)
	}
	return line
}

func (l *lineScanner) spellKeyword(line string) string {
	d := l.respell
	if name, rest, found := strings.Cut(line, ":"); found {
		withoutSteps := slices.Concat(d.FeatureKeywords(), d.RuleKeywords())
		keywords := slices.Concat(withoutSteps,
			d.BackgroundKeywords(), d.ScenarioKeywords(), d.ScenarioOutlineKeywords(), d.ExamplesKeywords())
		if at := indexFold(keywords, strings.TrimSpace(name)); at >= 0 {
			l.inScenario = at >= len(withoutSteps)
			return keywords[at] + ":" + rest
		}
	}
	for _, keyword := range d.StepKeywords() {
		if l.inScenario && len(line) >= len(keyword) && strings.EqualFold(line[:len(keyword)], keyword) {
			return keyword + line[len(keyword):]
		}
	}
	return line
}

func (s *Spec) scenarios(feature *messages.Feature) []AC {
	var acs []AC
	add := func(scenario *messages.Scenario) {
		if scenario != nil {
			acs = append(acs, s.scenarioAC(scenario))
		}
	}
	for _, child := range feature.Children {
		add(child.Scenario)
		if child.Rule != nil {
			for _, inRule := range child.Rule.Children {
				add(inRule.Scenario)
			}
		}
	}
	return acs
}

func (s *Spec) scenarioAC(scenario *messages.Scenario) AC {
	ac := AC{Label: scenario.Name, Line: int(scenario.Location.Line)}
	ac.Last = ac.Line
	reach := func(location *messages.Location) { ac.Last = max(ac.Last, int(location.Line)) }
	role := Given
	for _, step := range scenario.Steps {
		switch step.KeywordType {
		case messages.StepKeywordType_CONTEXT:
			role = Given
		case messages.StepKeywordType_ACTION:
			role = When
		case messages.StepKeywordType_OUTCOME:
			role = Then
		}
		hasData := step.DocString != nil || step.DataTable != nil
		ac.Steps = append(ac.Steps, Step{Role: role, Keyword: step.Keyword, Text: step.Text, HasData: hasData})
		reach(step.Location)
		if step.DataTable != nil {
			reach(step.DataTable.Rows[len(step.DataTable.Rows)-1].Location)
		} else if step.DocString != nil {
			ac.Last = s.docStringEnd(step.DocString)
		}
	}
	for _, examples := range scenario.Examples {
		reach(examples.Location)
		for _, row := range examples.TableBody {
			reach(row.Location)
		}
	}
	ac.Text = dedent(s.Lines[ac.Line-1 : ac.Last])
	return ac
}

func (s *Spec) docStringEnd(docString *messages.DocString) int {
	line := int(docString.Location.Line)
	for line < len(s.Lines) && !strings.HasPrefix(strings.TrimSpace(s.Lines[line]), docString.Delimiter) {
		line++
	}
	return min(line+1, len(s.Lines))
}

// dedent takes the first line's indentation off all.
func dedent(lines []string) string {
	indent := lines[0][:len(lines[0])-len(strings.TrimLeft(lines[0], " \t"))]
	out := make([]string, len(lines))
	for i, line := range lines {
		out[i] = strings.TrimRight(strings.TrimPrefix(line, indent), " \t")
	}
	return strings.Join(out, "\n")
}
