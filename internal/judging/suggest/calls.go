package suggest

import "slices"

// maxNamesakes is how many passages may share a name before a use of it says nothing.
const maxNamesakes = 4

// A callGraph links passages by the names that they use. It goes by names alone.
type callGraph struct{ callees, callers map[*passage][]*passage }

func newCallGraph(code *corpus) *callGraph {
	declared := map[term][]*passage{}
	for _, p := range code.passages {
		if p.name != 0 {
			declared[p.name] = append(declared[p.name], p)
		}
	}
	g := &callGraph{callees: map[*passage][]*passage{}, callers: map[*passage][]*passage{}}
	for _, p := range code.passages {
		for _, t := range p.tokensOf(p.first, p.last) {
			if t&(called|wholeName) == 0 || t.term() == p.name || len(declared[t.term()]) > maxNamesakes {
				continue
			}
			for _, callee := range declared[t.term()] {
				g.link(p, callee)
			}
		}
	}
	return g
}

func (g *callGraph) link(caller, callee *passage) {
	if !slices.Contains(g.callees[caller], callee) {
		g.callees[caller] = append(g.callees[caller], callee)
		g.callers[callee] = append(g.callers[callee], caller)
	}
}
