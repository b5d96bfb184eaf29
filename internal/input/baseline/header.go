package baseline

import (
	"iter"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// layoutVersion is the newest `specjudge:` value that this program reads.
const layoutVersion = 1

// allProposed stands in the front matter for every check.
const allProposed = "all"

// A header is the front matter.
type header struct {
	Version      int      `yaml:"specjudge"`
	Status       string   `yaml:"status"`
	Digest       string   `yaml:"digest,omitempty"`
	Source       string   `yaml:"source,omitempty"`
	SourceDigest string   `yaml:"source_digest,omitempty"`
	SourceFormat string   `yaml:"source_format,omitempty"`
	Proposed     []string `yaml:"proposed,omitempty,flow"`
	// IDs has a line for each story: "S1 AC1.I1.T1 AC2.I1.I2.T1".
	IDs     []string `yaml:"ids,omitempty"`
	Retired []string `yaml:"retired,omitempty,flow"`
	Earlier []string `yaml:"earlier_digests,omitempty"`

	// ours is set when the front matter has the key "specjudge".
	ours      bool
	otherKeys []string
}

// readHeader takes the keys one by one, so that the user's own stay as written
// and need not be valid YAML.
func readHeader(doc *markdown.Document) (header, error) {
	var h header
	if version, line := doc.FrontMatter.Value("specjudge"); line > 0 {
		h.ours = true
		switch number, err := strconv.ParseFloat(version, 64); {
		case err == nil && number > layoutVersion:
			return h, text.Errorf(doc.Path, line,
				"the baseline is in layout version %s, and this specjudge reads version %d; upgrade specjudge",
				version, layoutVersion)
		case number != layoutVersion:
			return h, text.Errorf(doc.Path, line,
				"%q is no layout version; write specjudge: %d", version, layoutVersion)
		}
	}
	if doc.FrontMatter.Line == 0 {
		return h, nil
	}
	lines := strings.Split(doc.FrontMatter.Text, "\n")
	var end int
	for start := 0; start < len(lines); start = end {
		end = start + 1
		for end < len(lines) && continuesEntry(lines[end]) {
			end++
		}
		entry := strings.Join(lines[start:end], "\n")
		key, value, _ := strings.Cut(entry, ":")
		known, err := h.set(strings.ToLower(strings.TrimSpace(key)), value)
		if !known {
			h.otherKeys = append(h.otherKeys, entry)
		} else if err != nil && h.ours {
			return h, text.Errorf(doc.Path, doc.FrontMatter.Line+1+start,
				"the front matter's %q cannot be read; restore it from version control", key)
		}
	}
	return h, nil
}

// continuesEntry reports a line of YAML that belongs to the key above it.
func continuesEntry(line string) bool { return line == "" || strings.ContainsAny(line[:1], " \t-]") }

// set reads one key's YAML value, if the key is one of ours.
func (h *header) set(key, value string) (known bool, err error) {
	scalars := map[string]*string{"specjudge": new(string), "status": &h.Status, "digest": &h.Digest,
		"source": &h.Source, "source_digest": &h.SourceDigest, "source_format": &h.SourceFormat}
	lists := map[string]*[]string{
		"proposed": &h.Proposed, "ids": &h.IDs, "retired": &h.Retired, "earlier_digests": &h.Earlier,
	}
	if scalars[key] == nil && lists[key] == nil {
		return false, nil
	}
	var root yaml.Node
	if err := yaml.Unmarshal([]byte("key: "+value+"\n"), &root); err != nil {
		return true, err
	}
	node := root.Content[0].Content[1]
	switch {
	case scalars[key] != nil:
		*scalars[key] = node.Value
	case node.Value != "":
		*lists[key] = strings.Split(strings.ReplaceAll(node.Value, ", ", ","), ",")
	default:
		for _, item := range node.Content {
			*lists[key] = append(*lists[key], item.Value)
		}
	}
	return true, nil
}

func (h header) applyTo(f *File) {
	f.otherKeys = h.otherKeys
	f.SpecFormat = h.SourceFormat
	f.Baseline.Retired = h.Retired
	if h.Source != "" {
		f.Baseline.Source = scoring.Source{Path: h.Source, Digest: digestOf(h.SourceDigest)}
	}
	if !h.ours {
		return
	}
	for _, digest := range h.Earlier {
		f.Baseline.EarlierDigests = append(f.Baseline.EarlierDigests, digestOf(digest))
	}
	f.frozen = freezeRecord{digest: digestOf(h.Digest), names: expandIDs(h.IDs)}
	if strings.EqualFold(h.Status, string(Frozen)) && h.Digest != "" {
		f.State = Edited
		if f.frozen.digest == f.Baseline.Digest() {
			f.State = Frozen
		}
	}
	if len(h.Proposed) == 0 {
		return
	}
	proposed := nameSet(h.Proposed)
	for ref := range checksOf(f.Baseline) {
		ac := ref.Requirement()
		for _, name := range []string{allProposed, string(ac.Story()), string(ac), string(ref)} {
			if proposed[strings.ToUpper(name)] {
				f.Proposed[ref] = true
			}
		}
	}
}

func digestOf(written string) scoring.Digest {
	return scoring.Digest(strings.TrimPrefix(strings.ToLower(written), "sha256:"))
}

func (c Content) frontMatter() string {
	b := c.Baseline
	h := header{Version: layoutVersion, Status: string(Draft), Digest: string(c.frozen.digest),
		Source: b.Source.Path, SourceDigest: string(b.Source.Digest), SourceFormat: c.SpecFormat,
		Proposed: c.proposedNames(), IDs: compactIDs(c.frozen.names), Retired: b.Retired}
	if h.Digest != "" {
		h.Status = string(Frozen)
	}
	for _, digest := range b.EarlierDigests {
		h.Earlier = append(h.Earlier, string(digest))
	}
	var out strings.Builder
	out.WriteString("---\n")
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	// Strings and lists of them always encode.
	_ = encoder.Encode(h)
	_ = encoder.Close()
	for _, entry := range c.otherKeys {
		out.WriteString(entry + "\n")
	}
	return out.String() + "---\n"
}

// proposedNames names a whole AC, story or baseline where it can.
func (c Content) proposedNames() []string {
	var stories []string
	everything := true
	for _, story := range c.Baseline.Stories {
		var acs []string
		wholeStory := true
		for _, ac := range story.ACs {
			requirement := story.ID.Requirement(ac.ID)
			var checks []string
			for _, check := range ac.Checks {
				if ref := requirement.Check(check.ID); c.Proposed[ref] {
					checks = append(checks, string(ref))
				}
			}
			whole := len(checks) == len(ac.Checks)
			acs = append(acs, shorten(checks, whole, string(requirement))...)
			wholeStory = wholeStory && whole
		}
		stories = append(stories, shorten(acs, wholeStory, string(story.ID))...)
		everything = everything && wholeStory
	}
	return shorten(stories, everything, allProposed)
}

// shorten gives the name of the whole in place of its parts, if all of them are there.
func shorten(parts []string, whole bool, name string) []string {
	if whole && len(parts) > 0 {
		return []string{name}
	}
	return parts
}

// compactIDs writes full names as the lines of header.IDs. expandIDs reads them back.
func compactIDs(names []string) []string {
	if len(names) == 0 {
		return nil
	}
	var out strings.Builder
	for _, name := range names {
		switch strings.Count(name, ".") {
		case storyName:
			out.WriteByte('\n')
		case acName:
			out.WriteByte(' ')
		default:
			out.WriteByte('.')
		}
		out.WriteString(name[strings.LastIndexByte(name, '.')+1:])
	}
	return strings.Split(out.String()[1:], "\n")
}

func expandIDs(lines []string) []string {
	var all []string
	for _, line := range lines {
		story, acs, _ := strings.Cut(line, " ")
		all = append(all, story)
		for entry := range strings.FieldsSeq(acs) {
			ids := strings.Split(entry, ".")
			all = append(all, story+"."+ids[0])
			for _, check := range ids[1:] {
				all = append(all, story+"."+ids[0]+"."+check)
			}
		}
	}
	return all
}

func checksOf(b scoring.Baseline) iter.Seq2[scoring.CheckRef, scoring.Check] {
	return func(yield func(scoring.CheckRef, scoring.Check) bool) {
		for _, story := range b.Stories {
			for _, ac := range story.ACs {
				for _, check := range ac.Checks {
					if !yield(story.ID.Requirement(ac.ID).Check(check.ID), check) {
						return
					}
				}
			}
		}
	}
}
