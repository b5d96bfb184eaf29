package outline

import (
	"slices"
	"strings"
)

// IsDisabled reports whether the lines never run: they are all comment, or
// lie in a test or a group that is skipped whatever the conditions.
func (o *Outline) IsDisabled(first, last int) bool {
	for node := range o.Around(first, first) {
		if node.skipped && node.Last >= last {
			return true
		}
	}
	return o.IsComment(first) && o.IsComment(last) && !o.hasCode(first, last)
}

func (o *Outline) hasCode(first, last int) bool {
	return !walk(o.Nodes, func(n *Node) bool { return n.First < first || n.First > last || o.IsComment(n.First) })
}

// isSkipped reads the marks of a test or a group.
func (f *testFinder) isSkipped(n *Node) bool {
	if slices.ContainsFunc(f.annotations(n), marksSkip) {
		return true
	}
	if name, _ := f.dotted(n.head); isSkippingCall(name) {
		return true
	}
	if isSkipped := f.lang.tests.isSkipped; isSkipped != nil && isSkipped(f, n) {
		return true
	}
	return slices.ContainsFunc(n.Children, func(child *Node) bool {
		return child.Kind == Statement && f.hasAny(child.head, skipStatements)
	})
}

// skipStatements skip the test whose body they stand in directly.
var skipStatements = []string{
	"t.Skip", "pytest.skip(", "self.skipTest(", "$this->markTestSkipped(", "skip: true", `skip: "`, `skip "`,
}

func isSkippingCall(name string) bool {
	switch name {
	case "xit", "xtest", "xdescribe":
		return true
	}
	return strings.Contains(name+".", ".skip.") || strings.HasSuffix(name, ".fixme")
}

func marksSkip(a annotation) bool {
	switch lastPart(a.name) {
	case "Disabled", "Ignore", "ignore", "skip":
		return true
	}
	return false
}
