package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/scoring"
)

// A decision records whether two additions are the same. It names them by wording, so that
// it survives renumbered ledgers and still holds when another implementation joins the
// comparison.
type decision struct {
	A    string `json:"a"`
	B    string `json:"b"`
	Same bool   `json:"same"`
}

func (d decision) samePairAs(other decision) bool {
	normal := align.NormalizeWording
	return samePair(normal(d.A), normal(d.B), normal(other.A), normal(other.B))
}

// Path is the file of decisions, which exists once there is one.
func (c *Comparison) Path() string { return c.file.Path }

// Decide remembers whether the two additions of each pair are the same.
func (c *Comparison) Decide(same bool, pairs ...Proposal) (*Comparison, error) {
	if len(pairs) == 0 {
		return c, nil
	}
	decisions, err := c.file.Update(func(all *[]decision) error {
		for _, pair := range pairs {
			if !same && align.NormalizeWording(pair.A.Text) == align.NormalizeWording(pair.B.Text) {
				return fmt.Errorf("%s and %s have the same wording; to tell them apart, reword one in its ledger",
					pair.A, pair.B)
			}
			d := decision{pair.A.Text, pair.B.Text, same}
			*all = append(slices.DeleteFunc(*all, d.samePairAs), d)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return c.withPool(decisions), nil
}

// ParsePairs reads pairs such as "kiro:A1=speckit:A3". A file may stand for a name.
func (c *Comparison) ParsePairs(written []string) ([]Proposal, error) {
	pairs := make([]Proposal, len(written))
	for i, pair := range written {
		err := fmt.Errorf("%q is no pair of additions; write NAME:A1=NAME:A2", pair)
		// A name may contain "=" too, so try each one as the separator.
		for at, r := range pair {
			if r != '=' {
				continue
			}
			pairs[i].A, err = c.addition(pair[:at])
			if err != nil {
				continue
			}
			pairs[i].B, err = c.addition(pair[at+1:])
			break
		}
		if err != nil {
			return nil, err
		}
	}
	return pairs, nil
}

func (c *Comparison) addition(name string) (Addition, error) {
	colon := strings.LastIndexByte(name, ':')
	if colon < 0 {
		return Addition{}, fmt.Errorf("%q names no addition; write NAME:A1", name)
	}
	m, err := align.Find(c.alignment.Members, name[:colon])
	if err != nil {
		return Addition{}, err
	}
	id := scoring.AdditionID(strings.ToUpper(strings.TrimSpace(name[colon+1:])))
	addition, _ := m.Evaluation.Addition(id)
	if !addition.Valid() {
		return Addition{},
			fmt.Errorf("%s has no valid addition %s; name one from the table of pooled recall", m.Name, id)
	}
	return Addition{m.Name, id, addition.Text}, nil
}
