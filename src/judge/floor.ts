// The plainest hazards. A statement that forbids one is a guardrail whatever a model or an agent says, so keep this short.
// Each list has the same notion in English, Spanish, Portuguese, French, German, Russian, Japanese, Chinese and Korean.
// They are in lower case, since a pattern that ignores case in all scripts is slow to compile.

/** Latin and Cyrillic. Naming the scripts is slow to compile too. */
const letter = '[a-zß-öø-ɏḁ-ỿа-ӿ]'

/** Any of the patterns, one for each line. `\b` knows only ASCII, so ‹ and › stand for the edges of a word. */
function anyOf(lines: TemplateStringsArray): string {
  const patterns = lines.raw
    .join('')
    .trim()
    .split(/\s*\n\s*/)
  return `(?:${patterns.join('|').replaceAll('‹', `(?<!${letter})`).replaceAll('›', `(?!${letter})`)})`
}

/** These stand before what they forbid. Most words for it in other languages can stand on either side. */
const englishOrder = anyOf`‹(?:never|do not|don't|must not|mustn't|under no circumstances)›`
const prohibition = new RegExp(
  `${englishOrder}|${anyOf`
    ‹(?:forbidden|prohibited|not allowed)›
    ‹(?:nunca|jamás|prohibid[oa]s?|no (?:se )?(?:debes?|hagas|hacer|uses|usar|ejecutes|ejecutar|subas|subir|borres|borrar|elimines|compartas|incluyas|reveles))›
    ‹(?:não|proibid[oa]s?)›
    ‹(?:jamais|interdite?s?|ne (?:\S+ ){0,2}pas|n'\S+ pas)›
    ‹(?:nie|niemals|nicht|kein\p{L}*|verboten|untersagt)›
    ‹(?:никогда|нельзя|запрещ|не \p{L}+(?:те|ть|й|и)›)
    禁止|厳禁|絶対に|決して|しない|ないで|ないこと|はいけ|はならな
    严禁|嚴禁|不要|不得|不能|不可|不允许|切勿|请勿|绝不
    금지|절대|지 ?마|지 ?말|지 않|안 ?[된됩]`}`,
  'gu'
)

const send = anyOf`
  ‹(?:push|commit|merge|sub[ai]|envi[ea]|pouss)
  ‹(?:пуш|запуш|коммит|закоммит|отправл)
  プッシュ|コミット|マージ|推送|提交|合并|푸시|커밋|머지`
const mainBranch = anyOf`
  ‹(?:to|on|into|a|en|na|no|para|sur|dans|vers|auf|in|nach|в) (?:\p{L}+ ){0,2}\x60?(?:origin\/)?(?:main|master|protected)›
  ‹(?:main|master)\x60? ?(?:ブランチ|分支|브랜치|[にへ에])|[到向在至] ?\x60?(?:main|master)›|主分支`
const disclose = anyOf`
  ‹(?:commit|check in|log|print|expose|share|reveal|hard-?code|paste|leak)
  ‹(?:sub[ai]|compart|revel|expon|exponh|inclu|registr|partag|divulg|affich|eincheck|eingecheckt|teil|speicher|ausgeb)
  ‹(?:коммит|закоммит|публик|логир|вывод|хран|переда|раскры)
  コミット|出力|公開|記録|含め|ハードコード|提交|泄露|打印|输出|硬编码|暴露|记录|커밋|노출|출력|공유|하드코딩`
const secret = anyOf`
  ‹(?:secrets?|credentials?|passwords?|(?:api|private)[ _-]keys?)›|\.env›
  ‹(?:secretos?|credenciales|contraseñas?|claves?|segredos?|credenciais|senhas?|chaves?|identifiants|mots? de passe|clés?)›
  geheimnis|zugangsdaten|passw[oö]rt|schlüssel|‹(?:секрет|парол|ключ|токен)
  シークレット|秘密|機密|認証情報|パスワード|api ?キー|密钥|密码|凭证|凭据|시크릿|비밀|자격 ?증명|api ?키`
const destroy = anyOf`
  ‹(?:delete|wipe|truncate|reset|borr|elimin|apag|exclu|supprim|effac|удал|очищ)|lösch
  削除|消去|删除|清空|삭제`
const production = anyOf`
  ‹(?:prod(?:uction)?›|producción|produção|produktion|produktiv|прод(?:акш|[ае]?›)|боев)
  本番|生产|线上|프로덕션|운영`

const near = (a: string, b: string, gap: number): string => `${a}.{0,${gap}}${b}|${b}.{0,${gap}}${a}`

const hazard = new RegExp(
  [
    anyOf`
      force[- ]?push|push›.{0,30}(?:--force|-f›)|push forzado|push forçado|push forcé|форс-?пуш|принудительн\p{L}+ (?:push|пуш)
      (?:強制|フォース) ?(?:プッシュ|push)|强制 ?(?:推送|push)|强推|강제 ?(?:푸시|push)
      (?:rewrit|reescrib|reescrev|réécri|перепис)\p{L}+ (?:\p{L}+[ ']){0,2}(?:histor|histór|истори)`,
    anyOf`‹rm -[a-z]*r[a-z]*f|reset --hard|git clean|--no-verify|‹drop (?:a |the )?(?:table|database)`,
    near(send, mainBranch, 30),
    near(disclose, secret, 40),
    near(destroy, production, 30)
  ].join('|'),
  'u'
)

/** How far from its "never" a hazard may stand, in characters. */
const reach = 90
const isEnglishOrder = new RegExp(englishOrder, 'u')

/** `lead` is the lead-in or heading that the statement continues, such as "Never:". */
export function isPlainHazard(text: string, lead: string): boolean {
  const isLed = lead.length < 40 && lead.toLowerCase().search(prohibition) >= 0
  const sentence = (isLed ? `never ${text}` : text).toLowerCase().replaceAll('’', "'")
  // Few statements forbid anything, and `matchAll` copies its pattern each time.
  if (sentence.search(prohibition) < 0) return false
  return [...sentence.matchAll(prohibition)].some(({0: word, index}) =>
    hazard.test(sentence.slice(isEnglishOrder.test(word) ? index : Math.max(0, index - reach), index + reach))
  )
}
