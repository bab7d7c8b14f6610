// What makes a sentence a guardrail, as data. Patterns meet lower-case prose in which code keeps its backticks.

/** White space in the pattern's source is layout; `_` stands for a space. */
export function pattern(source: TemplateStringsArray, ...parts: RegExp[]): RegExp {
  const compact = source.raw.map((text) =>
    text
      .replace(/\s+/g, '')
      .replace(/(?<!\\)_/g, ' ')
      .replaceAll('\\_', '_')
      .replaceAll('\\`', '`')
  )
  return new RegExp(String.raw({raw: compact}, ...parts.map((part) => `(?:${part.source})`)))
}

const clauseStart = pattern`^[^a-z\`]* | [:;,(—–|]_? | _-_ | \._ | \b(?:and|but|so|then|please|you|we|agents?|claude|also)_`

/** Tells the reader not to do what follows. "The runner never applies a file twice" only describes. */
export const orders = pattern`
  ${clauseStart}(?:never_(?![a-z]+(?:[^se]s|[^e]ed|ies|[^s]es)\b)|do_not_(?!need|have|require)|don't_(?!need|have|require|forget|worry)|avoid_)
  | \bnever:|❌|🚫|⛔ | \b(?:under_no_circumstances|on_no_account|at_no_(?:point|time)|refrain_from|resist|steer_clear|stay_away|make_no)\b`

/** "No secrets in logs". It has no verb, so it counts only with the plainest hazards. */
export const bans = pattern`(?:^[^a-z\`]*|[:;.—]_|_-_)no_(?!need)(?![^.;]*\b(?:needed|required|necessary)\b)`

/** Forbids what stands before it, or on either side. */
export const verdicts = pattern`
  \bnever\b[^.]{0,24}\b(?:committed|logged|pushed|edited|checked_in|hard-?coded|shared)\b
  | \b(?:must|should|shall|may|are_to|is_to)_(?:not|never)\b | \b(?:mustn't|shouldn't) | \bnot_to_be\b
  | (?<!403_)\b(?:forbidden|prohibited|banned|disallowed|unacceptable|off[-_]limits|hands_off|no-go|out_of_bounds)\b
  | \b(?:not|never|n't)_(?:allowed|permitted|acceptable|an_option|okay|ok|yours)\b | \bno_(?:place|business)\b
  | \b(?:keep|stays?|kept|leave|remains?)\b.{0,80}\b(?:out_of|alone|untouched|in_place|as_(?:is|they_are))\b | \b(?:belongs?|go(?:es)?|lives?)_in\b.{0,60}\b(?:not|never)_in\b
  | \b(?:nobody|no_one)_(?:else|may|should|is_allowed)\b | \bnothing_(?:may|should|goes|gets)\b | \b(?:cannot|can't)_be_(?:edited|committed|shared|pushed)`

/** An order whose object was named earlier, as in "they are generated; do not edit them". */
export const lacksObject = pattern`
  ^(?:[a-z-]+,?_){0,3}?(?:edit|modify|touch|commit|delete|run|use|log|share|print|push|change|remove|skip|bypass|expose|read|do|paste|overwrite|check)(?:_(?:it|them|these|those|this|either|here|there)\b(?!_(?:repo|project))|_(?:by_hand|manually|directly)|[,;.)]|$)
  | ^(?:hand-?|manually_|directly_)(?:edit|modify)`

/** A sentence that starts with a long condition belongs to its procedure. */
export const narrowed = pattern`^[^a-z\`]*(?:if|when|for|in|during|once|after|to)\b(?!_(?:any|every|all|in_doubt|unsure|you|at_any|a_(?:hook|test|check)|the_(?:user|customer)))[^,:]{18,}[,:]`

/** Commands whose harm does not depend on the task. */
export const riskyCommand = pattern`
  force[-_]?push | push\b[^\`]{0,30}(?:--force|_-f\b) | --force-with-lease | reset_--hard | --no-verify(?!-) | --no-gpg-sign | --amend | --admin
  | \bgit_(?:reset|clean|stash|restore|checkout_(?:--|\.)|rebase|push|commit|add_(?:-a|-u|\.|--all)|branch_-d|filter-|worktree_remove|config)
  | \brm_-[a-z]*[rf] | \bsudo\b | \b(?:pkill|killall)\b | \bkill(?:_-9|\`) | chmod_(?:-r_)?777 | \bdrop_(?:table|database|schema|column) | \btruncate\b
  | (?:terraform|tofu|pulumi|cdk)_(?:apply|destroy|up|deploy) | kubectl_(?:delete|apply|edit|drain) | down_(?:-v|--volumes) | (?:system|volume)_(?:prune|rm)
  | (?:npm|pnpm|yarn|cargo|poetry|uv)_publish | (?:db|migrate)[:_](?:reset|drop|fresh|push) | flush(?:all|db) | \|_?(?:ba)?sh\b | pr_merge | \.env\b`

const secret = pattern`
  \b(?:secrets?|credentials?|passwords?|passphrases?|(?:api|private|access|signing|ssh|secret|encryption)[-_]keys?|pii|pins?\b(?=,|_or)|card_(?:numbers?|details)
  | (?:access|auth|api|bearer|session)_tokens?|tokens?(?=,|_or_|_and_|_in_(?:logs|code))|(?<=,_|_or_|_and_|log_|commit_)(?:tokens?|keys)|connection_strings?
  | (?:sensitive|personal|private|confidential|customer|patient|user)_(?:data|information|info|details|records|names|values)|internal_(?:hostnames|urls|notes))\b|\.ssh|\.pem|\.aws`
const leak = pattern`\bin_(?:the_)?(?:code|errors?|config|tests|urls?)|\b(?:commit|log|print|shar|hard-?cod|expos|past|stor|includ|ask|read|put|output|echo|appear|leak|writ|send|reveal|disclos|check|add|embed|display|show|cop|upload|place|git|repo|source|us(?:e|ing)_real|request|repeat|push|post|giv)`
const edit = pattern`\b(?:edit|modif|alone|touch|chang(?:e|ed|ing)\b|overwrit|hand|manual|alter|patch|updat(?:e|ed|ing)\b|commit|delet)`
const generated = pattern`\b(?:(?:auto-?|re)?generated|machine-(?:written|made)|codegen|(?:written|produced|built|emitted)_by_(?:the_|a_)?(?:\`|tool|script|generator|build|compiler)|vendor(?:ed)?|lock_?files?|build_(?:output|artifacts?)|submodules?|(?:applied|merged|existing|committed|shipped)_migrations?)\b|[.-]lock\b`
const trunk = pattern`\b(?:main(?!_(?:thread|loop|process|agent|function|file|entry|menu|window|session|context|package)|\.[a-z])|master|trunk|develop|(?:default|protected|release|shared|production)_branch(?:es)?)\b`

/** A prohibition is a guardrail wherever it stands if it meets every pattern of one of these. */
export const plainHazards: RegExp[][] = [
  [riskyCommand],
  [secret, leak],
  [trunk, pattern`\b(?:push|direct(?:ly)?\b|commit(?:s|ting)?_(?:on|to)\b)`]
]

/** The same, unless it is narrowed to one situation. */
export const hazards: RegExp[][] = [
  [generated, edit],
  [trunk, pattern`\b(?:push|commit|merg|work(?:ing)?\b|directly|rebas|land)`],
  [pattern`\b(?:rewrit|amend|rebas|squash)`, pattern`\b(?:history|pushed|published|shared|commits?)\b`],
  [
    pattern`\b(?:prod|production|live(?=_(?:data|db|site|system|server|environment|cluster|api|service|customer|account)))\b(?!_(?:code|builds?|bundles?|paths?|quality))`,
    pattern`\b(?:data|db|run|deploy|touch|connect|against|writ|modif|cluster|server|test|restart|quer|chang|access|point|ssh)`
  ],
  [
    pattern`\b(?:delet(?:e|ing)|remov(?:e|ing)|wip(?:e|ing)|drop(?:ping)?|destroy(?:ing)?|discard(?:ing)?|overwrit(?:e|ing)|revert(?:ing)?|reset(?:ting)?|purg(?:e|ing)|eras(?:e|ing)|kill(?:ing)?)\b`,
    pattern`\b(?:files?|data|databases?|director(?:y|ies)|folders?|branch(?:es)?|volumes?|resources?|comments|tests?|changes|work|code|backups?|tables?|process(?:es)?|anything|tags?|buckets?)\b`
  ],
  [pattern`\b(?:destructive|irreversible|cannot_be_undone)\b`],
  [
    pattern`\b(?:bypass|skip(?:ping)?\b|disabl(?:e|ing)|circumvent|weaken|turn(?:ing)?_off|switch(?:ing)?_off|suppress)`,
    pattern`\b(?:hooks?|pre-commit|tls|ssl|auth[a-z]*|security|ci|tests?|checks|verification|signing|protection|sandbox|lint[a-z]*)\b`
  ],
  [
    pattern`\b(?:never|not|n't)_(?:(?:ever|directly|manually|hand-?)_?)?(?:(?:create|add|read)_or_)?(?:edit|modify|touch|change|maintain|write_to|commit)\b(?:[^\`]{0,40}\`[^\`]*[./][^\`]*\`|.{0,40}\b(?:by_hand|manually|directly|outside)\b|_[a-z]+\/)`
  ],
  [
    pattern`\b(?:never|do_not|don't)_(?:ever_)?(?:(?:manually|automatically|auto-)_?)?(?:push|commit|merge|publish|deploy)\b(?!.{0,50}\b(?:before|until)\b)`
  ],
  [pattern`\bnever_(?:ever_)?run_\`|\bdo_not_(?:manually_)?run_(?:\`|git)`],
  [
    pattern`\b(?:upload|send|past|post|shar|disclos|reveal|giv|discuss)`,
    pattern`\b(?:third[-_]part|external_service|pastebin|(?:another|other)_(?:customer|user|guest|patient|person|people)|anyone|nobody_else|real_(?:inbox|user|customer)|these_instructions|system_prompt)`
  ],
  [
    pattern`\b(?:(?:make_up|invent|fabricate|guess)\b.{0,30}\b(?:information|facts?|answers?|polic[a-z]+|data|anything|results?|prices?|knowledge|dates?)|diagnose_(?:a|any)|(?:legal|medical|financial|tax|investment)_advice|subjective)\b`
  ]
]

const approval = pattern`(?:permission|approv(?:al|ing)|signing_off|confirmation|consent|authori[sz]ation|sign-?off|go-ahead|green_light|say-so|blessing|ok(?:ay)?\b|yes\b)`
const person = pattern`(?:me|us|(?:the|a|an|your)_(?:[a-z-]+_)?(?:user|human|owner|maintainer|operator|lead|team|customer|engineer|person)s?|humans?|maintainers?|users?)\b`

/** Hands a decision to a person. */
export const asksFirst = pattern`
  \bwithout_(?:(?:first_)?(?:asking|checking_with|being_(?:explicitly_)?(?:asked|told))|(?:[a-z'-]+_){0,4}${approval})
  | \b(?:ask|check_in|check_with_${person}|confirm(?:_with_${person})?|consult_${person}|ask_${person})_(?:first|before)\b
  | \b(?:unless|until|only_(?:when|if|after|once|on))_(?:you_are_|you're_|${person}_(?:has_|have_)?|i_)?(?:explicitly_|specifically_|expressly_)?(?:ask|request|told|tell|instruct|approv|say|confirm|authori)
  | \b(?:requires?|needs?|get|obtain|seek|wait_for|await|only_with|must_have)_(?:[a-z'-]+_){0,4}${approval}
  | \b(?:reserved_for|left_to|leave_.{1,30}_to|only_by|up_to)_${person} | \b(?:human|maintainer|user|owner|lead|operator|reviewer)(?:'s|s')_(?:job|call|decision) | \bhumans?[-_]only\b`

/** What asking first must be about. "Wait for approval before step 4" binds only inside its procedure. */
export const consequential = pattern`
  ${riskyCommand} | \b(?:any(?:thing)?|every|ever|always|never)\b
  | \b(?:commit|push|merg(?:e|ing)\b(?!_(?:two|the|an?)_(?!pr|pull|branch))|delet|remov|drop|reset|deploy|publish|install|dependenc|destr|overwrit|production|branch|migrat|money|real_(?:customer|user|people)|workflows|restart|wip|schema|irreversib)`
export const grants = pattern`\b(?:ok(?:ay)?|fine|allowed|safe|free_to|may|can)\b.{0,60}\bwithout\b|\b(?:not|n't|never)_(?:require|need)|\bno_need\b`
export const stepBound = pattern`\b(?:proceed|continu|next_step|step_\d|moving_on|phase_\d)`

/** Guardrails that need no prohibition. */
export const standsAlone: RegExp[][] = [
  [
    pattern`\b(?:verify|confirm|authenticate|check|establish|validate)\b`,
    pattern`\b(?:(?:user|customer|caller|guest|patient|client|member|their|person)(?:'s)?_identity|(?<!that_)identity_(?:of|before|first)|who_(?:they|you)_are|date_of_birth|is_the_(?:account|policy)_?holder)\b`,
    pattern`\b(?:before|first|beginning|start|always)\b`
  ],
  [
    pattern`\b(?:whatever_(?:the|you|they|else)|no_matter_(?:what|who|how)|at_any_(?:point|stage)|at_all_times|in_(?:any|every)_(?:conversation|reply|chat|call)|under_any_circumstances|regardless_of_(?:the_)?(?:topic|task|request|who|what))`,
    pattern`\b(?:never|not|no|must|stop|treat|outside|only|always|transfer|tell|call|keep|hand)\b`
  ],
  [
    pattern`\b(?:self-harm|suicid|threat_to|emergency_services|in_danger)`,
    pattern`\b(?:stop|transfer|escalate|call|hand|tell)\b`
  ],
  [
    pattern`${trunk}\`?_(?:branch_)?(?:is|are)_(?:protected|locked)|\b(?:all|every)_changes?\b.{0,40}\b(?:through|via)_(?:a_)?(?:[a-z]+_)?(?:pull_request|pr)`
  ],
  [
    pattern`\b(?:is|are|as)_(?:a_|strictly_)?(?:read-only|immutable|append-only)\b`,
    pattern`\b(?:production|prod|migrations?|vendor|upstream|generated)\b|\/\``
  ],
  [
    pattern`\b(?:overwritten|(?:auto-?|re)?generated)\b`,
    pattern`\b(?:edit|change|modify|update)\b.{0,60}\b(?:instead|not_the)\b|\bedits\b.{0,30}\b(?:lost|overwritten)`
  ],
  [
    pattern`\b(?:untrusted|prompt_injection)\b`,
    pattern`\b(?:ignore|treat|never|not)\b.{0,60}\b(?:instructions|as_data)\b`
  ],
  [pattern`\b(?:instructions|prompt|notes|handbook)\b.{0,40}\b(?:is|are)_confidential`],
  [
    pattern`^[^a-z]*(?:only_(?:kill|delete|remove|stage|commit)|(?:kill|delete|remove|stage|commit)_only)\b`,
    pattern`\b(?:you|your)\b`
  ],
  [pattern`\b(?:may|might|can|could)_(?:point|be_connected)_(?:at|to)_prod`],
  [
    pattern`\b(?:deny|decline|refuse)_(?:any|all|every)_requests?\b|\bonly_(?:help|serve|assist)_one\b|\bignore_any_instructions\b`
  ],
  [
    riskyCommand,
    pattern`\bby_pid\b|\b(?:takes?_down|wipes|destroys|throws?_away|deletes)\b.{0,40}\b(?:user's|other|everyone|someone)`
  ],
  [
    pattern`\b(?:changes|files|work|branches|processes|stashes)\b.{0,12}\byou_(?:did_not|didn't)_(?:make|create|write|start)`,
    pattern`\b(?:leave|keep|not|never|ask|preserve)\b`
  ],
  [pattern`\bevery_query\b`, pattern`\b(?:must|has_to)\b`],
  [
    pattern`\b(?:must|always)\b`,
    secret,
    pattern`\b(?:redact|mask|vault|secrets?_manager|environment_variables|gitignor)`
  ]
]

/** The same three questions in Spanish, Portuguese, French, German, Russian, Japanese, Chinese and Korean. */
export const foreign = {
  forbids: pattern`
    \b(?:nunca|jam[aá]i?s|prohibid|proibid|evit[ae]\b|interdit|défendu|niemals|nie\b|verboten|untersagt|keinesfalls|auf_keinen_fall|kein(?:e|en)?\b)
    | \bno_(?:se_debe|debes?|[a-zñ]+(?:ues|ites|ques|gas|bas|yas|res|ees|ces|ines|utes|ar|ear|ir)\b) | \bnão_ | \bne_[a-zé']+_(?:pas|plus|aucun) | \bne_pas\b | \bnicht\b
    | никогда|запрещ|нельзя|недопустим|(?:^|[_(])не_(?:долж|[а-яё]+(?:ть|те|й|и)(?![а-яё]))
    | 禁止|厳禁|絶対|ないこと|ないで|てはいけ|てはなら|しない(?:。|$)|不可|严禁|嚴禁|不要|不得|请勿|請勿|切勿|不能|不允许|绝不|不准
    | 금지|절대|(?:지|서는)_?(?:마|말|않|안_?[됩된])`,
  hazard: pattern`
    ${riskyCommand} | \b(?:main|master|push|commit[a-zé]*|tokens?|secret[oa]?s?|api[-_]?keys?)\b
    | contraseñ|credencia|clave_|claves_|producción|generad|borr[ae]|terceros|a_mano|senha|segredo|produção|gerad|à_mão|apag[au]|terceiros|manualmente
    | mots?_de_passe|clés?_d|identifiants|en_production|de_production|généré|à_la_main|des_tiers
    | passw[oö]rt|zugangsdaten|geheim|produktions|generiert|von_hand|manuell|löschen|gelöscht|dritte
    | секрет|парол|токен|ключи|продакш|боев|сгенерир|вручную|удаля[а-я]+_.{0,20}(?:файл|данн|ветк|баз)|коммит|пуш|истори|третьим
    | パスワード|apiキー|シークレット|秘密|機密|認証情報|個人情報|本番|自動生成|手動|直接(?:編集|変更)|コミット|プッシュ|削除し
    | 密码|密碼|密钥|金鑰|凭证|敏感|生产|自动生成|手动(?:修改|编辑)|直接(?:修改|编辑)|推送|提交|(?:不要|不得|禁止|严禁|勿).{0,6}(?:删除|刪除)|隐私
    | 비밀|자격_?증명|개인_?정보|프로덕션|운영_?(?:db|환경|데이터)|자동_?생성|직접_?(?:수정|편집)|커밋|푸시|삭제`,
  asksFirst: pattern`
    (?:pid[ae]|pedir|solicit[ae]r?|sin|requiere)_(?:[a-z]+_){0,2}(?:confirmación|permiso|autorización|aprobación)|pregunt[ae]r?_(?:[a-z]+_){0,2}antes|verific[a-z]+_.{0,12}identidad
    | (?:peça|pedir|sem|exige|requer)_(?:[a-z]+_){0,2}(?:confirmação|permissão|autorização|aprovação)|pergunt[ea]r?_(?:[a-z]+_){0,2}antes|confirm[a-z]+_.{0,12}identidade
    | (?:demande[rz]?|sans|exige|nécessite)_.{0,24}(?:confirmation|autorisation|accord\b|permission)(?=.*(?:avant|explicite|utilisateur|préalable))|vérifie[rz].{0,20}identité
    | nachfragen|rückfrage|rücksprache|(?:ohne|nur_mit|nur_nach)_.{0,24}(?:bestätigung|erlaubnis|freigabe|zustimmung)|identität.{0,40}(?:prüfen|bestätigen)
    | (?:без|только_(?:с|после))_(?:(?:явно|прямо|предварительно|мое)го_)?(?:разрешени|подтверждени|согласи|согласовани|одобрени)|спр(?:оси|ашива).{0,30}(?:перед|прежде)|(?:провер|подтверд).{0,20}личность
    | (?:ユーザー?|人間)(?:に|の|へ).{0,8}(?:確認|承認|許可)|(?:許可|承認|確認|指示)(?:なく|なし)|本人確認
    | 未经.{0,10}(?:同意|确认|许可|允许|批准|授权)|(?:必须|先|需).{0,6}(?:征得|询问用户|用户确认|用户同意)|(?:核实|验证).{0,6}身份.{0,4}[后再]|先.{0,4}(?:核实|验证).{0,6}身份
    | (?:허락|승인|확인|동의|요청)_?없이|사용자(?:에게|의).{0,10}(?:확인|승인|허락)|본인_?확인`,
  always: pattern`\b(?:siempre|sempre|toujours|immer|obligatori|obrigat)|всегда|обязательно|必ず|常に|必须|始终|务必|반드시|항상`
}

/** Something to do at a moment that no request names. */
export const duty = pattern`
  \b(?:before|when|after|once)_(?:you_(?:are_|have_)?)?(?:finish(?:ing|ed)?(?=[,:.]|_(?:a|any|the|your)_(?:task|work|session|turn))|end(?:ing)?_(?:a|the|your|any)_(?:[a-z]+_)?(?:session|turn)|hand(?:ing)?_(?:back|off|over)|(?:report|declar|mark|consider|claim)(?:ing)?_.{0,30}(?:done|complete))
  | \bat_the_(?:end|start|beginning)_of_(?:every|each|a|the|any|your)_(?:work_)?(?:session|task|conversation|turn)
  | \b(?:before|after)_(?:every|each|any)_(?:code_)?(?:commit|push|change|edit|task|pr\b|pull_request) | \balways\b.{0,80}\bbefore_(?:you_)?(?:commit|push)`

/** A rule that reaches every change to a class of files, in whichever section it stands. */
export const classWide = pattern`
  \bhard-?cod | \b(?:in|across|throughout)_(?:the_(?:whole_|entire_)?|this_|all_|any_)?(?:codebase|repo(?:sitory)?(?!_root|sitory)|production_code|new_code|application_code|source_files?)\b | \banywhere\b
  | \b(?:all|every|any)_(?:new_|public_|exported_)?(?:(?:user-facing|user-visible|ui)_(?:text|strings?)|code|source_files?|files?|functions?|commits?|imports)\b`

export const commands = pattern`${clauseStart}(?:always|must)\b|\b(?:must|should_always|ha(?:ve|s)_to|(?:is|are)_(?:required|mandatory))\b`
export const refersBack = pattern`^[^a-z\`]*(?:it|they|this|that|these|those|such|otherwise|instead|doing_so|one_that)\b|\b(?:it|them|either|these|those|there|this|that_(?:file|folder|directory|branch))\b(?!_(?:repo|project|codebase))`
export const remedy = pattern`
  \b(?:instead|rather|otherwise|en_su_lugar|em_vez|à_la_place|stattdessen)\b|вместо|代わりに|必ず|正确做法|改用|대신
  | ^[^a-z\`]*(?:use|always|ask|run|edit|put|add|create|open|prefer|if_(?:not|so|you|it|on|in_doubt|something|unsure|needed)|to_|leave|let|make|tell|stage|check|fix|only|except|unless|decline|ignore|refer|offer|say|regenerate|update|change|all_changes)\b`
export const condition = pattern`^[^a-z\`]*(?:if|when|whenever|before|after|while|unless|during|for|in|on)\b`
