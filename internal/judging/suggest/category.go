package suggest

import "github.com/specjudge/specjudge/scoring"

// categoryWords are what a spec says when it thinks of a category of the
// standard rubric, in English, Portuguese, Spanish and Japanese.
var categoryWords = map[scoring.CategoryID]string{
	1: `validate invalid required empty malformed range bounds length maximum minimum format sanitize negative
		obrigatório vazio formato obligatorio 検証 バリデーション 必須 不正 無効 入力 範囲`,
	2: `error message exception code 400 404 409 422 500 failure stderr exit
erro mensagem mensaje falha エラー 例外 メッセージ 失敗`,
	3: `auth authentication unauthorized forbidden permission role token login credential owner 401 403 jwt
oauth session
		autenticação autorização permissão senha permiso 認証 認可 権限 ログイン トークン`,
	4: `idempotent duplicate dedup replay twice already unique repeated again overwrite
duplicado repetido 冪等 重複 一意 再実行`,
	5: `concurrent race lock mutex atomic parallel simultaneous thread transaction optimistic
		concorrência simultâneo bloqueio 並行 同時 排他 競合 ロック`,
	6: `persist delete retention cleanup cascade migration consistency integrity expire archive orphan backup
rollback storage
		exclusão retenção armazenar 永続 削除 整合 保存 移行 保持`,
	7: `log logger metrics tracing monitor telemetry audit alert observability debug verbose
		monitoramento auditoria ログ 監視 メトリクス 監査`,
	8: `limit pagination page cursor offset rate throttle quota 429 maximum batch cap truncate
		paginação limite 制限 上限 ページ ページネーション 件数 大量`,
	9: `timeout retry unavailable fallback outage network external upstream circuit backoff degrade unreachable
502 503 provider
		indisponível externo タイムアウト リトライ 再試行 外部 障害 ネットワーク フォールバック`,
	10: `transition status state lifecycle pending cancelled completed machine terminal
		transição estado situação 遷移 状態 ステータス`,
}

// ForCategory gives the lines of the derived spec that may address a category
// of the rubric, best first.
func (x *Index) ForCategory(c scoring.Category, limit int) []Hint {
	wanted := newQuery()
	known, isStandard := categoryWords[c.ID]
	if !isStandard {
		wanted.addText(c.Name, 1)
	}
	for _, t := range appendTokens(nil, known) {
		wanted.add(t.term(), 1)
	}
	wanted.ownWords = min(len(wanted.weights), maxOwnWords)
	found := x.derived.score(wanted)
	scores := found.scores
	required := map[scoring.Span]bool{}
	for _, s := range x.statements {
		required[s.Span] = !s.isTask
	}
	for i, p := range x.derived.passages {
		if !required[p.span()] {
			scores[i] *= nonRequirementFactor
		}
		// A requirement is a sentence or two; a long passage is a listing.
		if p.last-p.first > 5 || isChecklist(p.path) {
			scores[i] *= listingFactor
		}
	}
	return hintsOf(x.derived.best(scores, limit), limit, func(d *document, span Lines) Lines {
		return d.focusOf(span, found, expectation{})
	})
}
