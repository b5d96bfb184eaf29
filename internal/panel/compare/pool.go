package compare

import (
	"cmp"
	"slices"

	"github.com/specjudge/specjudge/internal/lib/similarity"
	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/scoring"
)

// minSimilarity is the least similarity at which two additions are proposed as the same.
const minSimilarity = 0.45

// A Pool is the union of the implementations' valid additions.
type Pool struct {
	// Confirmed is false while the pool rests on proposals.
	Confirmed bool `json:"confirmed"`
	// Additions are grouped: each group holds the ledger entries that mean the same thing.
	Additions [][]Addition `json:"additions"`
	// Proposals are pairs that count as the same until the user decides, most similar first.
	Proposals []Proposal `json:"proposals"`
}

// An Addition is one implementation's ledger entry.
type Addition struct {
	Implementation string             `json:"implementation"`
	ID             scoring.AdditionID `json:"id"`
	Text           string             `json:"text"`
}

// String is how the command line names the addition.
func (a Addition) String() string { return a.Implementation + ":" + string(a.ID) }

// A Proposal is two additions that are worded alike.
type Proposal struct {
	A Addition `json:"a"`
	B Addition `json:"b"`
}

// A grouping sorts additions into groups that are the same.
type grouping struct {
	additions []Addition
	// group holds, for each addition, the first addition of its group.
	group []int
	// apart are the pairs of additions that the user told apart.
	apart [][2]int
	// first finds the first addition of each wording.
	first map[string]int
}

// withPool returns a copy of the comparison whose pool follows the decisions.
func (c *Comparison) withPool(decisions []decision) *Comparison {
	g := grouping{first: map[string]int{}}
	for _, impl := range c.Implementations {
		for _, addition := range impl.member.Evaluation.Ledger {
			if addition.Valid() {
				g.add(Addition{impl.Name, addition.ID, addition.Text})
			}
		}
	}
	// Where two decisions contradict each other, the later one wins.
	for _, d := range slices.Backward(decisions) {
		g.applyDecision(d)
	}
	next := *c
	next.Pool = Pool{Proposals: g.propose(), Additions: g.groups()}
	next.Pool.Confirmed = len(next.Pool.Proposals) == 0
	next.Implementations = slices.Clone(c.Implementations)
	for i := range next.Implementations {
		impl := &next.Implementations[i]
		impl.pooledCount = 0
		for _, group := range next.Pool.Additions {
			if slices.ContainsFunc(group, func(a Addition) bool { return a.Implementation == impl.Name }) {
				impl.pooledCount++
			}
		}
		if impl.member.Evaluation.GradesFramework() {
			impl.PooledRecall = scoring.Fraction(impl.pooledCount, len(next.Pool.Additions))
		}
	}
	return &next
}

// add puts an addition in the group of any earlier one with the same wording.
func (g *grouping) add(addition Addition) {
	wording := align.NormalizeWording(addition.Text)
	if _, seen := g.first[wording]; !seen {
		g.first[wording] = len(g.additions)
	}
	g.additions = append(g.additions, addition)
	g.group = append(g.group, g.first[wording])
}

func (g *grouping) applyDecision(d decision) {
	a, hasA := g.first[align.NormalizeWording(d.A)]
	b, hasB := g.first[align.NormalizeWording(d.B)]
	switch {
	case !hasA || !hasB:
	case !d.Same:
		g.apart = append(g.apart, [2]int{a, b})
	case !g.toldApart(a, b):
		g.join(a, b)
	}
}

func (g *grouping) toldApart(a, b int) bool {
	return slices.ContainsFunc(g.apart, func(pair [2]int) bool {
		return samePair(g.group[pair[0]], g.group[pair[1]], g.group[a], g.group[b])
	})
}

func (g *grouping) join(a, b int) {
	keep, drop := min(g.group[a], g.group[b]), max(g.group[a], g.group[b])
	for i, group := range g.group {
		if group == drop {
			g.group[i] = keep
		}
	}
}

// shareALedger reports whether one judge listed an addition from each of two groups, and
// so took them for different things.
func (g *grouping) shareALedger(a, b int) bool {
	has := map[string]bool{}
	for i, addition := range g.additions {
		if g.group[i] == g.group[a] {
			has[addition.Implementation] = true
		}
	}
	for i, addition := range g.additions {
		if g.group[i] == g.group[b] && has[addition.Implementation] {
			return true
		}
	}
	return false
}

// propose joins the groups that are worded alike, likeliest first.
func (g *grouping) propose() []Proposal {
	type candidate struct {
		a, b     int
		likeness float64
	}
	stems := make([]similarity.Stems, len(g.additions))
	var candidates []candidate
	for b, addition := range g.additions {
		stems[b] = similarity.Of(addition.Text)
		for a, other := range g.additions[:b] {
			if other.Implementation == addition.Implementation || g.group[a] == g.group[b] {
				continue
			}
			if alike := stems[a].Similarity(stems[b]); alike >= minSimilarity {
				candidates = append(candidates, candidate{a, b, alike})
			}
		}
	}
	slices.SortStableFunc(candidates, func(x, y candidate) int { return cmp.Compare(y.likeness, x.likeness) })
	proposals := []Proposal{}
	for _, c := range candidates {
		if g.group[c.a] != g.group[c.b] && !g.toldApart(c.a, c.b) && !g.shareALedger(c.a, c.b) {
			g.join(c.a, c.b)
			proposals = append(proposals, Proposal{g.additions[c.a], g.additions[c.b]})
		}
	}
	return proposals
}

func (g *grouping) groups() [][]Addition {
	groups := make([][]Addition, len(g.additions))
	for i, addition := range g.additions {
		groups[g.group[i]] = append(groups[g.group[i]], addition)
	}
	return slices.DeleteFunc(groups, func(group []Addition) bool { return group == nil })
}

// samePair reports whether a and b are x and y, in either order.
func samePair[T comparable](a, b, x, y T) bool { return a == x && b == y || a == y && b == x }
