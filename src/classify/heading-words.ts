// What a heading says about its section, as data. Patterns meet the lower-case heading.
import {pattern} from './pattern.js'

/** Verbs with which a task's heading starts. */
export const taskVerbs = new Set(
  `add address adjust analyse analyze apply approve archive assess audit automate backport benchmark book bootstrap build
   bump calculate cancel capture change check choose claim clean close collect compare compile complete configure connect
   contribute convert create customize cut debug define delete deploy deprecate design detect develop diagnose disable
   document draft edit enable escalate evaluate exchange execute explore export expose extend extract fetch find fix
   generate get handle implement import improve initialize inspect install integrate investigate issue land launch load
   maintain make manage measure merge migrate mock modify monitor move onboard open optimize perform plan port prepare
   process produce profile provision publish push query rebase rebuild record recover redeem refactor refresh refund
   regenerate register release remove rename renew replace report reproduce request reschedule research reset resolve
   restore resume retire return revert review roll rotate run scaffold scan schedule search seed send set ship split start
   submit summarize support suspend switch sync take test trace track transfer translate triage troubleshoot tune update
   upgrade upload use validate verify work write`.split(/\s+/)
)

/** A verb that is as often a noun at the head of "Build commands" or "Release process". */
export const nounsToo = new Set(
  `address audit benchmark book build change check claim design document exchange export import issue load merge mock
   monitor plan port process profile push query record refund release report request research return review schedule search
   seed support sync test trace track transfer update upgrade upload use work cut scan start set complete open clean deploy debug`.split(
    /\s+/
  )
)

/** Words that say what kind of text a section is, but not what it is about. */
export const genericWords = new Set(
  `a about additional advanced agent agents ai an and approach architectural architecture assistant background basic basics
   best claude code codebase coding common component components concept concepts considerations content context conventions core
   critical current decisions design detailed details dev developer development directories essential example examples
   faq features files flow flows for frequent general gotchas guidance guide guidelines guides high how implementation important in
   information instructions internals key knowledge level main major mandatory misc miscellaneous modules more must notes of
   on operation operations other our overview patterns pitfalls policies policy practices principles pro procedures process processes project
   quick recipes reference references repo repository requirements resources rules scenarios section special specific
   standards structure subsystems summary system systems task tasks technical the things this tips to tools topics usage
   useful with work workflow workflows working you your`.split(/\s+/)
)

export const identity = pattern`
  \b(?:overview|introduction|about|purpose|mission|what_(?:is|this)|role|identity|persona|who_(?:you|we)|tech(?:nology)?_stack|summary|philosophy|terminology|glossary|definitions|tl;?dr)\b
  | visión_general|descripción_(?:general|del)|visão_geral|sobre_(?:o|el)_pro|présentation|vue_d'ensemble|aperçu|überblick|übersicht|обзор|о_проекте|概要|概述|简介|技术栈|技術スタック|개요|소개|기술_스택`

export const everydayCommands = pattern`
  ^(?:(?:common|essential|key|useful|basic|quick|everyday|daily|main|core|dev|development|build|building|test|testing|lint|linting|run|running|and|project|frequently|used)[_,&/]*)*(?:commands|scripts)(?:_\(.*)?$
  | ^(?:(?:build(?:ing)?|test(?:ing|s)?|lint(?:ing)?|run(?:ning)?|format(?:ting)?|development|the|and|code)[_,&/]*){2,}$ | ^quick_?(?:start|reference)$
  | ^running_(?:the_|all_|unit_|individual_)?tests$ | comandos|commandes|befehle|команды|コマンド|命令$|常用命令|명령어`

export const conventions = pattern`
  \b(?:convention(?:s|al)?|style|standards?|rules?|principles?|polic(?:y|ies)|guidelines?|naming|quality|etiquette|constraints|boundaries|requirements|non-negotiables?|invariants|expectations|preferences|behaviou?rs?|do'?s|don'?ts?|never|always|safety|guardrails|reminders?|commit_messages?|git|working_agreements?|anti-?patterns|(?:permanent|standing|general|important|critical|core|global|custom)_instructions)\b
  | convenci|reglas|estilo|convenç|regras|règles|principes|konvention|regeln|richtlinien|правила|стиль|соглашени|принцип|規約|ルール|方針|原則|禁止|注意事項|规范|规则|原则|约定|注意事项|约束|制約|제약|규칙|컨벤션|원칙|지침|금지|주의`

/** How the agent goes about any task: what it reads first, whom it delegates to, how work is tracked and checked. */
export const workingMethod = pattern`
  \b(?:sub-?agents?|agents?_(?:team|experts?|roles?|usage)|delegat[a-z]+|(?:available|mandatory|required)_(?:skills?|tools|agents)|skills?_usage|(?:issue|task|work)_tracking|sessions?_(?:start|end|completion|protocol|workflow)
  | when_working_(?:on|in|with)_this|before_(?:you_)?(?:start|begin)[a-z]*|how_(?:we|to)_work$|communication|(?:confirm|verify|validate|verifying|validating)\b.*\b(?:changes|work)|(?:common|frequent)_mistakes)\b
  | errores_comunes|erros_comuns|erreurs_courantes|häufige_fehler|частые_ошибки|よくある(?:間違|ミス)|常见错误|실수`

/** A sentence that sends the reader to other instructions. Such a list is an index already. */
export const pointsElsewhere = pattern`\.mdc?\b|\b(?:sub-?agents?|skills?)\b|\`[$/][a-z-]+\``

/** Words that leave a heading about conventions as wide as all code. */
export const codeWide = pattern`^(?:hard|golden|permanent|standing|custom|non|negotiables?|n[ée]gocia[bv][a-z]+|no|de|du|do|des|del|código|codigo|generales|gerais|générales|allgemeine|obligat[a-z]+|obrigat[a-zó]+|important[ea]s|strict|absolute|global|universal|all|do|don|t|s|not|format[a-z]*|lint[a-z]*|imports?|comments?|commits?|messages?|security|engineering|team|house|ground|blocking|contribution)$`

export const task = pattern`
  \b(?:how_to|releas(?:e|es|ing)|version(?:ing|_(?:management|bumps?))|deploy(?:ments?|ing)?|publishing|migrations?|troubleshoot(?:ing)?|debugging|set-?up|installation|onboarding|runbook|playbook|procedure|hotfix(?:es)?|rollbacks?|incidents?|upgrades?|benchmarks?|profiling|recipes?|walkthrough|tutorial|backups?|common_(?:issues|problems|errors)|^new_[a-z]+)\b | ^new_
  | cómo|añadir|agregar|despliegue|publicación|migraci|solución_de|como_|adicionar|implantação|lançamento|migraç|comment_|ajout|déploiement|publication|dépannage|hinzufügen|veröffentlich|fehlersuche|fehlerbehebung|anleitung|einrichtung
  | (?:^|_)как_|добавлени|релиз|выпуск|развёртывани|развертывани|деплой|миграци|отладк|手順|方法|追加|リリース|デプロイ|トラブル|デバッグ|如何|添加|新增|步骤|发布|部署|迁移|排查|调试|절차|방법|추가|배포|릴리스|문제_해결|디버깅|마이그레이션`

export const lookup = pattern`\b(?:internals|(?<!documentation_)reference|api|endpoints|schemas?|deep[-_]dive|under_the_hood|how_.+_works?|appendix|catalog(?:ue)?|faq|implementation_details)\b`

export const reference = pattern`
  \b(?:architecture|internals|api|apis|endpoints|schemas?|reference|configuration|config|environment_variables|director(?:y|ies)|layout|structure|files|modules|components|system|engine|pipeline|protocol|models?|implementation|integrations?|examples?|history|changelog|roadmap|flow|lifecycle)\b
  | arquitectura|estructura|arquitetura|estrutura|architektur|struktur|архитектур|структур|アーキテクチャ|構成|構造|仕様|架构|结构|配置|模块|아키텍처|구조`

/** A subheading that is one facet or step of its parent, and means little alone. */
export const facet = pattern`
  ^(?:(?:step|phase|stage|part|option|paso|passo|étape|schritt|шаг|этап|ステップ|步骤|단계)_?\d|第.{1,2}步)
  | ^(?:purpose|when_to_use|what_to_do|usage|arguments?|parameters|inputs?|outputs?(?:_format)?|steps|instructions|procedure|process|workflow|prerequisites|requirements|examples?|notes?|verification|verify|checklist|goal|why|how_it_works|error_handling|troubleshooting|tips|rules|hard_rules|context)\b.{0,14}$`

export const stepsFacet = pattern`^(?:(?:step|phase)_?\d|purpose|when_to_use|what_to_do|arguments?$|steps$|instructions$|procedure$|prerequisites$)`

/** In a support handbook, what every conversation needs. */
export const everyConversation = pattern`
  \b(?:tone|voice|manner|style|sound|language|general|generic|basics?|every|all|always|never|ground|golden|core|principles|conduct|identity|identif[a-z]+|verif[a-z]+|authenticat[a-z]+|privacy|confidential[a-z]*|safety|scope|limits_of|boundaries|hand(?:ing|-)?_?(?:over|off)|greetings?|formatting|how_(?:we|to|you)_(?:write|talk|speak|reply|respond|answer))\b | ^(?:rules|guidelines|instructions)$
  | tono|identidad|\btom\b|identidade|\bton\b|identité|tonfall|identität|allgemein|(?:^|_)тон|общие|トーン|口調|基本|本人確認|语气|通用|身份|말투|어조|기본|본인`

export const everyTask = pattern`
  \b(?:every|each|any|all)_(?:single_|code_|new_)?(?:commits?|changes?|tasks?|prs?|pull_requests?|sessions?|repl(?:y|ies)|responses?|messages?|conversations?|edits?|contributions?|code|work)\b
  | \b(?:before|after)_(?:you_)?(?:commit(?:ting)?|push(?:ing)?|finish(?:ing)?|making_(?:any_)?changes|changes)\b | \bwhen_(?:you_(?:are_)?)?(?:finish|done) | \bat_all_times\b | \bdefinition_of_done\b`

export const oneTask = pattern`
  \b(?:when|if|to|before|while)_(?:you_(?:are_|need_to_|want_to_)?)?(?:add|creat|implement|releas|deploy|debug|migrat|upgrad|publish|introduc|set(?:ting)?_up|regenerat|writ|investigat|cut|extend|troubleshoot)[a-z]*\b
  | \buse_(?:this|it)(?:_[a-z]+)?_(?:when|to|for)\b | \bthis_(?:skill|guide|workflow|runbook|procedure)\b | \bonly_(?:needed|relevant|applies)\b`

export const manner = pattern`\b(?:tone|warm(?:ly)?|polite(?:ly)?|friendly|courteous|calm(?:ly)?|jargon|emojis?|plain_(?:words|language|english)|short_sentences|exclamation|concise|empath[a-z]+|first_name)\b`

export const audience = pattern`
  \b(?:customer|guest|patient|caller|passenger|traveler|member|tenant|resident|student|employee|policyholder|shopper|subscriber|client|visitor|applicant|owner|buyer|rider|donor|learner|borrower|candidate|attendee|user)s?\b
  | clientes?|kund(?:e|in)|клиент|お客様|顧客|客户|顾客|고객`

export const software = pattern`\b(?:commits?|repo(?:sitory)?|codebase|functions?|lint(?:er)?|tests|compil[a-z]+|branch(?:es)?|refactor[a-z]*|modules?|git|npm|dependenc[a-z]+|src|api|pull_requests?)\b`
