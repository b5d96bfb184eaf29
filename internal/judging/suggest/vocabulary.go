package suggest

import (
	_ "embed"
	"strings"
	"sync"
)

// stopWords say nothing about where to look: grammar, and the wording of checks.
const stopWords = `a an the and or of to in on at by for from with as is are was were be been being it its
this that these those then than so if when whenever while given there their they them has have had do does did
can could may might must shall should will would
which who what where how into onto about over under up also both either each every any one such via per but
system test tests tested assert asserts asserted assertion verify verified verifies proves shown correctly properly
o os as um uma uns umas de do da dos das em na nas por para com que se ao aos ou como mais quando então dado
deve devem ser sistema pelo pela seu sua são el la los las un una del al con y es le les des du et est pour dans
il lo gli di della delle dei degli dell alla alle dal dalla nel nella nell sul sulla che ad ed sono essere viene
der die das und ist ein eine
システム 場合`

// genericWords are found in any program, so a search for one alone shows nothing.
const genericWords = `return error err value string number result response request data name type list item text
true false null none empty new get set add not only all before after call run use case default class function
message code file line time first last length size count map key object array expect catch throw
next read record command input`

var (
	//go:embed vocabulary/same.txt
	sameWords string
	//go:embed vocabulary/alike.txt
	alikeWords string
	//go:embed vocabulary/idioms.txt
	idioms string
)

// A topic is a set of things that some words speak of.
type topic uint8

const (
	ofFailure topic = 1 << iota
	ofAbsence
	ofScreen
	// ofGuard and ofBranch are for code: it refuses something, or it decides.
	ofGuard
	ofBranch
)

var topicWords = map[topic]string{
	ofFailure: `error err fail failure throw raise exception reject refuse deny denied invalid
forbidden unauthorized panic
		400 401 403 404 409 422 500 erro falha rejeita recusa inválido エラー 失敗 拒否 例外 错误 失败 拒绝`,
	ofAbsence: `no not never without missing absent absence none nothing empty null nil undefined
cannot unset omitted nonexistent sem não`,
	ofScreen: `show shown display screen page button form click tap render ui dialog modal badge link
visible hidden navigate redirect
		icon tab menu toast banner view app exibir mostrar tela botão pantalla 表示 画面 ボタン 显示 页面 按钮`,
	ofGuard:  `throw raise abort error errorf err bail panic reject rule validator required regex`,
	ofBranch: `if switch match when unless case catch except`,
}

func topicOf(tokens []token) (found topic) {
	topics := words().topics
	for _, t := range tokens {
		found |= topics[t.term()]
	}
	return found
}

type vocabulary struct {
	stop, generic map[term]bool
	topics        map[term]topic
	// same, alike and idioms give the terms that may stand for a term, from the closest kind to the loosest.
	same, alike, idioms map[term][]term
}

var words = sync.OnceValue(func() *vocabulary {
	v := &vocabulary{
		stop:    termSetOf(stopWords),
		generic: termSetOf(genericWords),
		topics:  map[term]topic{},
		same:    parseSynonyms(sameWords),
		alike:   parseSynonyms(alikeWords),
		idioms:  parseSynonyms(idioms),
	}
	for topic, list := range topicWords {
		for _, t := range termsOf(list) {
			v.topics[t] |= topic
		}
	}
	return v
})

// parseSynonyms maps each word of a line to the others on it. In a line with ">",
// it maps only the words before the sign to those after it.
func parseSynonyms(list string) map[term][]term {
	related := map[term][]term{}
	for line := range strings.Lines(list) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		from, to, isOneWay := strings.Cut(line, ">")
		if !isOneWay {
			to = from
		}
		targets := termsOf(to)
		for _, t := range termsOf(from) {
			related[t] = append(related[t], targets...)
		}
	}
	return related
}

func termSetOf(list string) map[term]bool {
	set := map[term]bool{}
	for _, t := range appendTokens(nil, list) {
		set[t.term()] = true
	}
	return set
}

// termsOf gives one term for each word or name.
func termsOf(list string) []term {
	var terms []term
	for name := range strings.FieldsSeq(list) {
		terms = append(terms, nameTerm(name))
	}
	return terms
}
