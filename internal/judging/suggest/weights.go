package suggest

// These were set on the jobs of docs/measurements.md. Measure a change there, and
// distrust one that helps a single job.

// Relevance is BM25 over weighted fields, scaled so that the best passage has 1.
const (
	saturation       = 1.2  // how soon more of one word stops counting
	lengthEffect     = 0.5  // how far a long passage's words count less
	fileLengthEffect = 0.75 // or a long file's
	titleWeight      = 2.5
	contextWeight    = 1.4
	oldLineWeight    = 0.5
	togetherWeight   = 0.2  // for the check's words that stand on one line
	nearWeight       = 0.15 // or within four
	presenceWeight   = 0.2  // for each of them that is there at all
)

var lineWeights = [...]float64{codeLine: 1, commentLine: 0.55, assertionLine: 1.5, annotationLine: 1, blankLine: 0}

// The weights of the other words of a query. The check's own words have 1.
const (
	sameWeight      = 0.9 // another form of the word, or its translation
	synonymWeight   = 0.5
	shortFormWeight = 0.6
	joinedWeight    = 0.4
	claimWeight     = 0.6
	criterionWeight = 0.35
	storyWeight     = 0.15
	siblingWeight   = 0.1
	aroundWeight    = 0.7 // of siblings and the story, beside the criterion, when the check is left out
	commonWordCost  = 0.3
	laterHintCost   = 0.1 // for a name to search for, by the rank of the hint that has it
)

// The weights of the words that link code with its tests. A function's name has 1.
const (
	callerWeight    = 0.25
	citedNameWeight = 0.3
	citedWordWeight = 0.1
	assertedWeight  = 0.5
)

// Bonuses, which are added to a passage's relevance.
const (
	testLinkWeight = 0.35 // it uses the criterion's code
	codeLinkWeight = 0.25 // the criterion's tests use it
	namedWeight    = 0.3  // it is named after the criterion's code
	namesakeWeight = 0.1  // its file is
	suiteWeight    = 0.3  // a test of its file matches
)

// otherCriterionShare is what a citation for another criterion counts, beside one for this criterion.
const otherCriterionShare = 0.4

// Factors, by which the sum is multiplied.
const (
	claimedFileFactor    = 4 // the report under review names its file
	unchangedFactor      = 0.5
	untouchedFactor      = 0.65 // old lines of a changed file
	commentFactor        = 0.8  // mostly comment
	annotatedFactor      = 0.9
	documentationFactor  = 0.35
	nonRequirementFactor = 0.7 // a line of the derived spec that requires nothing
	sideFolderFactor     = 0.7
	listingFactor        = 0.6
	noAssertionFactor    = 0.75
	otherPathFactor      = 0.7  // a test of failure for a check of success, or the reverse
	otherSenseFactor     = 0.85 // a test of an absence for a check of a presence, or the reverse
	guardFactor          = 1.2  // code that refuses, for a check of failure
	branchFactor         = 1.1
	viewFactor           = 1.2 // a page or a component, for a check of what a user sees
	unwantedViewFactor   = 0.75
	wrongLevel           = 0.6
	outcomeFactor        = 0.7 // a unit test, which may yet assert the real state
	higherLevel          = 0.8
	extraTitleWordCost   = 0.1
	extraNameWordCost    = 0.05
)

var roleFactor = [...]float64{
	logic: 1, declaration: 0.6, configuration: 0.5, testCase: 1, testSupport: 0.45, prose: 1,
}

// The parts of a whole file's score. Its words have 1. These were set on the links of docs/measurements.md.
const (
	fileNameWeight    = 0.5
	bestPassageWeight = 0.5
	neighbourWeight   = 0.3
	ownNeighbourShare = 0.7
)

// What a claim names is added to the weighted signals. No job has claims, so these are not fitted.
const (
	claimedFileBonus = 6
	claimedNameBonus = 6
)

// The weights of the signals are fitted. TestFitWeights prints them, and fits only those that are listed.
var (
	codeWeights = [signalCount]float64{
		firstScore: 4.4, inThreeLines: 1, inEightLines: 1.4, inCode: 1.1, inPairs: 1, titleAsked: 0.8,
		fileMatch: 0.7, fileAround: 0.9, fileLength: -1.2, matchesOthers: -1.7, callerAround: 1, calleeAround: 0.7,
		callerCount: -0.3, testLink: 0.7, citedItself: 0.8, citedFile: 0.6,
	}
	testWeights = [signalCount]float64{
		firstScore: 6.7, inPairs: 0.8, titleAsked: 2, matchesOthers: -1.4, matchesSibling: -1.6, citedFile: 0.2,
	}
	codeLineWeights = [lineSignalCount]float64{
		wordsOnLine: 3.8, wordsNearLine: 3.7, inComment: -0.7, isWordless: -1.8, isHeading: -1.1, isBranch: 0.3,
		isRefusal: 0.9, isCall: 0.6, wasAdded: 1.2, depth: 0.9,
	}
	testLineWeights = [lineSignalCount]float64{
		wordsOnLine: 1.3, wordsNearLine: 1.7, isWordless: -0.6, isHeading: -0.5, isCall: 0.5, isAsserted: 3, depth: 1.3,
	}
)
