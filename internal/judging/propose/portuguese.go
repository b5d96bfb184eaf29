package propose

import (
	"cmp"
	"strings"
	"sync"

	"github.com/specjudge/specjudge/internal/lib/text"
)

var (
	portugueseModal = text.Pattern(`(?i)^(?:.*? )?(?:deve|devem|deverá|deverão|pode|podem|posso|consigo|consegue) `)
	portugueseJoint = text.Pattern(`,? e |, `)
	infinitive      = text.Pattern(`^(?:não )?\pL{2,}(?:ar|er|ir)(?: |$)`)
	// nounLikeInfinitive matches words that end as an infinitive does, and are none.
	nounLikeInfinitive = text.Pattern(`^(?:lugar|celular|titular|par|líder|qualquer|similar|particular|auxiliar` +
		`|familiar|super|user|header|server|banner|container|mulher|placar)\b`)
	portugueseSubordinate = text.Pattern(` (?:que|se|quando|para|sem|ao|após|antes|ou) `)
	// portugueseVerb matches the finite verbs that are common in specs.
	portugueseVerb = text.Pattern(`(?i)(?:^| )(?:é|são|está|estão|fica|ficam|deve|devem|pode|podem|tem|têm|há|vejo` +
		`|vê|recebo|recebe|aparece|aparecem|exibe|mostra|retorna|permanece|contém|inclui|passa|volta|indica|informa` +
		`|cria|envia|salva|registra|gera|remove|atualiza|redireciona|bloqueia|permite|rejeita|mantém|deixa|impede` +
		`|apresenta|armazena|persiste|notifica|responde|devolve|valida|calcula)(?: |$)`)
	// portugueseModals replaces the English that many specs keep from their template.
	portugueseModals = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer("SHALL NOT ", "não deve ", "SHALL ", "deve ", " AND ", " e ", " OR ", " ou ",
			"the system ", "o sistema ", "THE system ", "o sistema ", "THE ", "")
	})
	portugueseKeywords = map[string]string{
		"given": "dado", "when": "quando", "while": "enquanto", "where": "onde", "if": "se", "and": "e", "but": "mas",
	}
	portugueseConfig = text.Pattern(`(?i)configur[aá]ve(?:l|is)`)

	portugueseLists = &listGrammar{
		joint: text.Pattern(`,? (?:e|ou) |, `),
		last:  text.Pattern(`,? (?:e|ou) `),
		opener: text.Pattern(`(?i)(?:^| )(?:com|incluindo|contendo|inclui|incluir|contém|conter|vejo|ver|vê|exibe` +
			`|exibir|mostra|mostrar|retorna|retornar|salva|salvar|armazena|armazenar|registra|registrar|informa` +
			`|informar|apresenta|apresentar|tem|possui|recebo|recebe):? |: `),
		indivisible: text.Pattern(`(?i)(?:^| )(?:entre|apenas|somente|só|não|nem|nunca|sem|mesm[oa]s?|ordem|soma|como` +
			`|exceto|ou (?:mais|menos|igual))(?: |$)|e/ou`),
		tail:     text.Pattern(` (?:para|em|no|na|nos|nas|quando|se|antes|após|por|com|que|ao|—|–|-) `),
		choice:   text.Pattern(`(?i)(?:^| )(?:aceita|aceitar|suporta|suportar) `),
		either:   text.Pattern(`(?:é|está|for|estiver|são|estão) ((?:[\pL\x07]+, )*[\pL\x07]+ ou [\pL\x07]+)$`),
		isClause: func(masked string) bool { return portugueseVerb().MatchString(masked) },
	}
)

func cutPortugueseCondition(s string) (condition, outcome string) {
	masked := mask(s)
	before := masked
	if modal := modalWord().FindStringIndex(masked); modal != nil {
		before = masked[:modal[0]]
	} else if strings.Count(masked, ", ") != 1 || strings.HasPrefix(strings.ToLower(s), "dad") {
		return "", s
	}
	if at := strings.LastIndex(before, ", "); at >= 0 {
		return s[:at], s[at+2:]
	}
	return "", s
}

func portugueseCondition(keyword, words string) string {
	return keywordFirst(cmp.Or(portugueseKeywords[keyword], keyword), portugueseModals().Replace(words))
}

func splitPortuguese(outcome string) []string {
	outcome = portugueseModals().Replace(outcome)
	if len(outcome) > maxSplit {
		return unsplit(outcome)
	}
	parts := splitFinite(outcome)
	parts = flatMap(parts, splitInfinitives)
	parts = flatMap(parts, portugueseLists.fields)
	byDefault, changed := ": o padrão funciona", ": outro valor vale sem mudar o código"
	return flatMap(parts, configurable(portugueseConfig(), byDefault, changed))
}

func portugueseClauses(outcome string) []string {
	if len(outcome) > maxSplit {
		return unsplit(outcome)
	}
	return splitAt(portugueseModals().Replace(outcome), portugueseJoint(), startsPortugueseClause)
}

// startsPortugueseClause allows a cut before "e o carrinho fica vazio".
func startsPortugueseClause(left, joint, right string) bool {
	if joint == ", " || !determiners()[firstWord(right)] {
		return false
	}
	if portugueseSubordinate().MatchString(left) || strings.Contains(right, " que ") {
		return false
	}
	next := portugueseJoint().Split(right, 2)[0]
	return portugueseVerb().MatchString(left) && portugueseVerb().MatchString(next)
}

// isWholePredicate reports a verb with an object of its own, and no subordinate clause.
func isWholePredicate(masked string) bool {
	return strings.Contains(masked, " ") && !portugueseSubordinate().MatchString(masked)
}

// splitFinite repeats the subject of "o sistema salva o pedido e envia o recibo".
func splitFinite(s string) []string {
	at := portugueseVerb().FindStringIndex(mask(s))
	if at == nil || portugueseSubordinate().MatchString(mask(s[:at[1]])) || strings.HasSuffix(s[:at[0]], "não") {
		return unsplit(s)
	}
	subject := s[:at[0]+min(at[0], 1)]
	predicates := splitAt(s[len(subject):], portugueseJoint(), func(left, _, right string) bool {
		next := portugueseVerb().FindStringIndex(strings.TrimPrefix(right, "não "))
		opensWithVerb := next != nil && next[0] == 0
		hasPremise := strings.Contains(right, " quando ") || strings.Contains(right, " se ")
		return isWholePredicate(left) && opensWithVerb && !hasPremise
	})
	return wrapEach(subject, predicates, "")
}

// splitInfinitives repeats "o sistema deve" for each verb.
func splitInfinitives(s string) []string {
	shared := s[:len(portugueseModal().FindString(mask(s)))]
	if shared == "" && !infinitive().MatchString(s) || strings.HasSuffix(shared, "não deve ") {
		return unsplit(s)
	}
	predicates := splitAt(s[len(shared):], portugueseJoint(), func(left, _, right string) bool {
		return isWholePredicate(left) && infinitive().MatchString(right) && !nounLikeInfinitive().MatchString(right)
	})
	return wrapEach(shared, predicates, "")
}

func portugueseTest(p proposition) string {
	followsCondition := p.condition != "" && !infinitive().MatchString(p.outcome)
	isClause := followsCondition || portugueseVerb().MatchString(mask(p.outcome))
	return testWording("Um teste verifica", "que", p, isClause)
}
