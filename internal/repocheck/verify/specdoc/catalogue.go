package specdoc

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// An ID is the canonical id of a requirement or criterion: "1", "1.2".
type ID string

const dottedNumber = `\d+(?:[.-]\d+)*`

var (
	idForm          = text.Pattern(`(?i)^(?:(?:requirements?|req|r|ac|criterion)[-_. ]?)?(` + dottedNumber + `)$`)
	wordHeading     = text.Pattern(`(?i)^requirements?[ \t]+([a-z]{0,4}-?\d[a-z0-9.]*)[ \t]*[:.–—-]?(.*)$`)
	shortHeading    = text.Pattern(`^(R-?\d+(?:\.\d+)*)[ \t]*[:.–—-]?(.*)$`)
	explicitHeading = text.Pattern(`(?i)^(req[-_. ]?` + dottedNumber + `)[ \t]*[:.–—-]?(.*)$`)
	numberedItem    = text.Pattern(`^[ \t]*(\d+)[.)][ \t]+(.+)`)
	bulletItem      = text.Pattern(`^[ \t]*[-*+][ \t]+(.+)`)
	criterionAlias  = text.Pattern(`(?i)^(ac[-_. ]?` + dottedNumber + `)[ \t]*[:.–—-]`)
)

// canonical turns "REQ-01.2" into "1.2". It is empty for text that is not an id.
func canonical(written string) ID {
	match := idForm().FindStringSubmatch(strings.TrimSpace(written))
	if match == nil {
		return ""
	}
	parts := strings.Split(strings.ReplaceAll(match[1], "-", "."), ".")
	for i, part := range parts {
		parts[i] = cmp.Or(strings.TrimLeft(part, "0"), "0")
	}
	return ID(strings.Join(parts, "."))
}

// A Requirement is a heading of requirements.md, with its criteria.
type Requirement struct {
	ID             ID
	Written, Title string
	Line           int
	// Criteria are its criteria's ids and aliases, as written.
	Criteria      []string
	MentionsTests bool
}

// A Catalogue holds all that a task may refer to.
type Catalogue struct {
	Requirements []*Requirement
	// Dropped are the headings whose id has no canonical form.
	Dropped []*Requirement
	// Lookalikes are the lines of headings and criteria that a no-break space may hide.
	Lookalikes []int
	// Written are the ids of the requirements and criteria as written, in order.
	Written []string

	owners map[ID]*Requirement
}

// ParseCatalogue reads requirements.md.
func ParseCatalogue(data []byte) *Catalogue {
	lines := unfenced(decode(data))
	c := &Catalogue{owners: map[ID]*Requirement{}, Lookalikes: lookalikes(lines, opensEntry)}
	all := headings(lines)
	for i, h := range all {
		match := wordHeading().FindStringSubmatch(h.title)
		if match == nil && strings.HasPrefix(h.title, "R") {
			match = shortHeading().FindStringSubmatch(h.title)
		}
		switch r := requirementOf(h, match); {
		case r == nil:
		case r.ID == "":
			c.Dropped = append(c.Dropped, r)
		default:
			c.add(r, criteriaLines(h, all[i+1:]))
		}
	}
	for _, h := range all {
		if !containsAny(h.title, "req-", "req_", "req.", "req ") && !startsReqDigit(h.title) {
			continue
		}
		r := requirementOf(h, explicitHeading().FindStringSubmatch(h.title))
		if r != nil && c.owners[r.ID] == nil {
			c.addExplicit(r, h.section)
			inSection := slices.ContainsFunc(h.section, func(l line) bool { return mentionsTests(l.text) })
			r.MentionsTests = r.MentionsTests || inSection
		}
	}
	return c
}

// opensEntry reports whether a line starts a requirement, its list of criteria or one
// criterion.
func opensEntry(s string) bool {
	_, title := headingOf(s)
	isRequirement := wordHeading().MatchString(title) || shortHeading().MatchString(title) ||
		explicitHeading().MatchString(title)
	return isRequirement || containsAny(title, "acceptance criteria") || numberedItem().MatchString(s)
}

func startsReqDigit(s string) bool { return len(s) > 3 && s[3] >= '0' && s[3] <= '9' }

// Owner is the requirement that the id names, or whose criterion it names; else nil.
func (c *Catalogue) Owner(id ID) *Requirement { return c.owners[id] }

func requirementOf(h heading, match []string) *Requirement {
	if match == nil || h.level < 2 || h.level > 4 {
		return nil
	}
	title := strings.TrimSpace(match[2])
	return &Requirement{
		ID: canonical(match[1]), Written: match[1], Title: title, Line: h.line,
		Criteria: []string{}, MentionsTests: mentionsTests(title),
	}
}

// criteriaLines returns the lines under a requirement's "Acceptance Criteria" heading.
func criteriaLines(requirement heading, later []heading) []line {
	for _, h := range later {
		if h.level <= requirement.level {
			break
		}
		if containsAny(h.title, "acceptance criteria") {
			return h.body
		}
	}
	return nil
}

func (c *Catalogue) add(r *Requirement, lines []line) {
	c.Requirements = append(c.Requirements, r)
	c.register(r.ID, r.Written, r)
	// Bullets are criteria too, unless a numbered item comes before the first of them.
	bullets, acceptBullets := 0, true
	for _, l := range lines {
		if match := numberedItem().FindStringSubmatch(l.text); match != nil {
			acceptBullets = acceptBullets && bullets > 0
			c.addCriterion(r, match[1], match[2])
		} else if match := bulletItem().FindStringSubmatch(l.text); match != nil && acceptBullets {
			bullets++
			c.addCriterion(r, strconv.Itoa(bullets), match[1])
		}
	}
}

// addExplicit adds a requirement headed like "REQ-030", whose criteria are all the numbered
// items in its section.
func (c *Catalogue) addExplicit(r *Requirement, section []line) {
	c.Requirements = append(c.Requirements, r)
	c.register(r.ID, r.Written, r)
	for _, l := range section {
		match := numberedItem().FindStringSubmatch(l.text)
		if match != nil && c.owners[r.criterion(match[1])] == nil {
			c.registerCriterion(r.criterion(match[1]), r.Written+"."+match[1], r)
		}
	}
}

func (r *Requirement) criterion(number string) ID { return canonical(string(r.ID) + "." + number) }

func (c *Catalogue) addCriterion(r *Requirement, number, wording string) {
	id := r.criterion(number)
	r.MentionsTests = r.MentionsTests || mentionsTests(wording)
	c.registerCriterion(id, r.Written+"."+number, r)
	if strings.EqualFold(wording[:min(2, len(wording))], "ac") {
		alias := criterionAlias().FindStringSubmatch(wording)
		if alias != nil && canonical(alias[1]) != id {
			c.registerCriterion(canonical(alias[1]), alias[1], r)
		}
	}
}

func (c *Catalogue) registerCriterion(id ID, written string, owner *Requirement) {
	owner.Criteria = append(owner.Criteria, written)
	c.register(id, written, owner)
}

func (c *Catalogue) register(id ID, written string, owner *Requirement) {
	c.Written = append(c.Written, written)
	if c.owners[id] == nil {
		c.owners[id] = owner
	}
}
