package runner

import (
	"cmp"
	"encoding/xml"
	"slices"
)

// A junitSuite is an element of a JUnit XML report that holds tests or further suites.
type junitSuite struct {
	Name   string       `xml:"name,attr"`
	Suites []junitSuite `xml:"testsuite"`
	Cases  []junitCase  `xml:"testcase"`
}

type junitCase struct {
	Name    string      `xml:"name,attr"`
	Class   string      `xml:"classname,attr"`
	Failure *junitFault `xml:"failure"`
	Error   *junitFault `xml:"error"`
	Skipped *junitFault `xml:"skipped"`
	suites  []string
}

type junitFault struct {
	Message string `xml:"message,attr"`
	Trace   string `xml:",chardata"`
}

func (c junitCase) fault() *junitFault { return cmp.Or(c.Failure, c.Error) }

// junitCases lists the tests of a report, as far as it can be read.
func junitCases(data []byte) []junitCase {
	var root junitSuite
	_ = xml.Unmarshal(data, &root) // A report that is missing or cut short tells of no more tests.
	return root.cases(nil)
}

func (s junitSuite) cases(around []string) []junitCase {
	around = slices.Clip(append(around, s.Name))
	var all []junitCase
	for _, c := range s.Cases {
		c.suites = around
		all = append(all, c)
	}
	for _, inner := range s.Suites {
		all = append(all, inner.cases(around)...)
	}
	return all
}

func (r *Report) add(name string, c junitCase) {
	switch fault := c.fault(); {
	case c.Skipped != nil:
	case fault != nil:
		message := cmp.Or(fault.Message, fault.Trace)
		r.Failures = append(r.Failures, Failure{Test: name, Message: message, Trace: fault.Trace})
	default:
		r.Passed = append(r.Passed, name)
	}
}
