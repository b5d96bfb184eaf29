package propose

import (
	"cmp"
	"strings"
	"sync"

	"github.com/specjudge/specjudge/internal/lib/text"
)

var (
	portugueseModal       = text.Pattern(`(?i)^(?:.*? )?(?:deve|devem|deverá|deverão|pode|podem|posso|consigo|consegue) `)
	portugueseJoint       = text.Pattern(`,? e |, `)
	infinitive            = text.Pattern(`^(?:não )?\pL{2,}(?:ar|er|ir)(?: |$)`)
	nounLikeInfinitive    = text.Pattern(`^(?:lugar|celular|titular|par|líder|qualquer|similar|particular|auxiliar|familiar|super|user|header|server|banner|container|mulher|placar)\b`)
	portugueseSubordinate = text.Pattern(` (?:que|se|quando|para|sem|ao|após|antes|ou) `)
	portugueseVerb        = text.Pattern(`(?i)(?:^| )(?:é|são|está|estão|fica|ficam|deve|devem|pode|podem|tem|têm|há|vejo|vê|recebo|recebe|aparece|aparecem|exibe|mostra|retorna|permanece|contém|inclui|passa|volta|indica|informa|cria|envia|salva|registra|gera|remove|atualiza|redireciona|bloqueia|permite|rejeita|mantém|deixa|impede|apresenta|armazena|persiste|notifica|responde|devolve|valida|calcula)(?: |$)`)
	// portugueseModals replaces the English that many specs keep from their template.
	portugueseModals = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer("SHALL NOT ", "não deve ", "SHALL ", "deve ", " AND ", " e ", " OR ", " ou ", "the system ", "o sistema ", "THE system ", "o sistema ", "THE ", "")
	})
	portugueseKeywords = map[string]string{"given": "dado", "when": "quando", "while": "enquanto", "where": "onde", "if": "se", "and": "e", "but": "mas"}
	portugueseConfig   = text.Pattern(`(?i)configur[aá]ve(?:l|is)`)

	portugueseLists = &listWords{
		joint:    text.Pattern(`,? (?:e|ou) |, `),
		last:     text.Pattern(`,? (?:e|ou) `),
		opener:   text.Pattern(`(?i)(?:^| )(?:com|incluindo|contendo|inclui|incluir|contém|conter|vejo|ver|vê|exibe|exibir|mostra|mostrar|retorna|retornar|salva|salvar|armazena|armazenar|registra|registrar|informa|informar|apresenta|apresentar|tem|possui|recebo|recebe):? |: `),
		whole:    text.Pattern(`(?i)(?:^| )(?:entre|apenas|somente|só|não|nem|nunca|sem|mesm[oa]s?|ordem|soma|como|exceto|ou (?:mais|menos|igual))(?: |$)|e/ou`),
		tail:     text.Pattern(` (?:para|em|no|na|nos|nas|quando|se|antes|após|por|com|que|ao|—|–|-) `),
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
	if outcome = portugueseModals().Replace(outcome); len(outcome) > maxSplit {
		return alone(outcome)
	}
	clauses := splitAt(outcome, portugueseJoint(), func(left, joint, right string) bool {
		return joint != ", " && determiners()[firstWord(right)] && portugueseVerb().MatchString(left) &&
			portugueseVerb().MatchString(portugueseJoint().Split(right, 2)[0]) && !portugueseSubordinate().MatchString(left) && !strings.Contains(right, " que ")
	})
	parts := flatMap(flatMap(flatMap(clauses, splitFinite), splitInfinitives), portugueseLists.fields)
	return flatMap(parts, configurable(portugueseConfig(), ": o padrão funciona", ": outro valor vale sem mudar o código"))
}

// splitFinite repeats the subject of "o sistema salva o pedido e envia o recibo".
func splitFinite(s string) []string {
	at := portugueseVerb().FindStringIndex(mask(s))
	if at == nil || portugueseSubordinate().MatchString(mask(s[:at[1]])) || strings.HasSuffix(s[:at[0]], "não") {
		return alone(s)
	}
	subject := s[:at[0]+min(at[0], 1)]
	return around(subject, splitAt(s[len(subject):], portugueseJoint(), func(left, _, right string) bool {
		next := portugueseVerb().FindStringIndex(strings.TrimPrefix(right, "não "))
		return strings.Contains(left, " ") && next != nil && next[0] == 0 && !portugueseSubordinate().MatchString(left) && !strings.Contains(right, " quando ") && !strings.Contains(right, " se ")
	}), "")
}

// splitInfinitives repeats "o sistema deve" for each verb.
func splitInfinitives(s string) []string {
	shared := s[:len(portugueseModal().FindString(mask(s)))]
	if shared == "" && !infinitive().MatchString(s) {
		return alone(s)
	}
	return around(shared, splitAt(s[len(shared):], portugueseJoint(), func(left, _, right string) bool {
		return strings.Contains(left, " ") && !strings.HasSuffix(shared, "não deve ") && infinitive().MatchString(right) && !nounLikeInfinitive().MatchString(right) && !portugueseSubordinate().MatchString(left)
	}), "")
}

func portugueseTest(p proposition) string {
	return framed("Um teste verifica", "que", p, p.condition != "" && !infinitive().MatchString(p.outcome) || portugueseVerb().MatchString(mask(p.outcome)))
}
