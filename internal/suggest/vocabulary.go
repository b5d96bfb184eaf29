package suggest

import (
	"slices"
	"strings"
	"sync"
)

// stopWords say nothing about where to look: grammar, and the wording of checks.
const stopWords = `a an the and or of to in on at by for from with as is are was were be been being it its this that these those
then than so if when whenever while given there their they them has have had do does did can could may might must shall should will would
which who what where how into onto about over under up also both either each every any one such via per but
system test tests tested assert asserts asserted assertion verify verified verifies proves shown correctly properly
o os as um uma uns umas de do da dos das em na nas por para com que se ao aos ou como mais quando então dado deve devem
ser sistema pelo pela seu sua são el la los las un una del al con y es le les des du et est pour dans der die das und ist ein eine
システム 場合`

// synonyms holds a line for each idea, with the words that specs and programs
// have for it. Portuguese, Spanish and Japanese ones lead to English code.
const synonyms = `
create add new insert register make build post criar cria cadastrar cadastro crear adicionar 作成 追加 登録 生成
delete remove drop destroy purge erase excluir remover apagar eliminar 削除
update edit modify change patch set atualizar editar alterar actualizar 更新 変更 編集
get fetch read load retrieve find lookup obter carregar consultar ler 取得 読込
save store persist write record storage salvar gravar armazenar guardar 保存 永続 記録
list all collection listar lista 一覧
search query filter find buscar busca pesquisar filtrar filtro 検索
sort order ascending descending rank ordenar ordem 順序 昇順 降順
error fail failure throw raise exception err erro falha エラー 失敗 例外
reject refuse deny invalid throw raise error forbid prevent block rejeitar recusar recusado impedir 拒否
validate check verify ensure valid invalid validar 検証
no not without missing absent none nil null undefined omit lack unset sem não
empty blank zero vazio vacío 空
unique uuid distinct differ duplicate único 一意
duplicate already exists conflict twice duplicado 重複
id identifier uuid key identificador
time date timestamp now clock hora 日時 時刻 日付
start begin launch init initialize startup iniciar 開始 起動
complete finish done end concluir finalizar 完了 終了
stop cancel abort halt terminate cancelar 中止 停止
success succeed ok pass sucesso 成功
status state estado ステータス 状態
default fallback omit padrão omissão デフォルト 既定
config setting option env environment 設定
enable flag toggle active disable ativar 有効
show display print render output view exibir mostrar 表示 出力
log logger warn warning logging aviso ログ 警告
message text msg mensagem メッセージ
response answer reply result return resposta resultado 応答 結果
request call invoke send req requisição pedido 要求 リクエスト
send emit publish dispatch notify enviar 送信 通知
parse decode deserialize unmarshal convert map 解析 変換
split tokenize separator delimiter
serialize encode marshal stringify json dump
auth login authenticate credential token 401 unauthorized autenticar 認証 ログイン
404 found unknown nonexistent missing inexistente
400 422 bad invalid malformed validation
201 created
409 conflict
429 rate throttle
permission authorize forbidden role owner 403 permissão 権限 認可
hash encrypt encode bcrypt digest
password secret senha contraseña パスワード
user account member usuário usuario ユーザー
limit max maximum exceed cap bound threshold limite 上限 制限 最大
min minimum least mínimo 最小
count number total length size len quantidade 件数
retry attempt backoff again tentativa 再試行 リトライ
timeout deadline expire ttl expirar タイムアウト 期限
concurrent parallel lock mutex race thread 並行 排他
file path arquivo archivo ファイル
directory folder dir pasta ディレクトリ
parent child children nested subtask hierarchy 親子 階層
root top
previous prior earlier last old before anterior
next following próximo 次
first initial baseline primeiro 最初
separate isolate independent distinct own different separado
run execute exec process executar 実行
select choose pick selecionar 選択
skip ignore exclude omit ignorar 除外
keep preserve retain unchanged remain manter 保持
compute calculate calc 計算
score grade rating pontuação スコア
name title label nome nombre 名前
description desc descrição 説明
field property attribute column key campo 項目
parameter param argument arg flag option 引数
kind type category tipo 種類
several multiple many
task job tarefa タスク
memory cache memória メモリ
database db sql repository repo banco
endpoint route url handler rota
`

// failureWords tell a test of an error from one of the success path.
const failureWords = `error err fail failure throw raise exception reject refuse deny denied invalid forbidden unauthorized panic
400 401 403 404 409 422 500 erro falha rejeita recusa inválido エラー 失敗 拒否 例外`

func speaksOfFailure(text string) bool {
	return slices.ContainsFunc(appendTokens(nil, text), func(t token) bool { return words().failure[t.term()] })
}

type vocabulary struct {
	failure map[term]bool
	stop    map[term]bool
	alike   map[term][]term
}

var words = sync.OnceValue(func() vocabulary {
	set := func(list string) map[term]bool {
		terms := map[term]bool{}
		for _, t := range appendTokens(nil, list) {
			terms[t.term()] = true
		}
		return terms
	}
	v := vocabulary{stop: set(stopWords), failure: set(failureWords), alike: map[term][]term{}}
	for line := range strings.Lines(synonyms) {
		group := appendTokens(nil, line)
		for _, a := range group {
			for _, b := range group {
				if a != b && !slices.Contains(v.alike[a.term()], b.term()) {
					v.alike[a.term()] = append(v.alike[a.term()], b.term())
				}
			}
		}
	}
	return v
})
