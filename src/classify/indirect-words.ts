// Guardrails that never say "never": passive, positive and casual wordings, as data. Each needs a narrow subject.
import {generated, riskyCommand, secret, trunk} from './guardrail-words.js'
import {pattern} from './pattern.js'

const negative = pattern`\b(?:no|not|never|nothing|nobody|none|nowhere|neither|cannot)\b|n't\b`
const limit = pattern`${negative}|\b(?:only|solely|exclusively|limited_to|restricted_to|confined_to|stick_to|unless|until|without)\b`
const duty = pattern`${limit}|\b(?:must|should|shall|always|before|first|make_sure|ensure|(?:is|are|has|have|needs?)_to)\b`
const people = pattern`\b(?:customer|caller|guest|patient|member|client|tenant|student|employee|passenger|owner|holder|staff|colleague|anyone|anybody|someone|relative|spouse|partner|family|third_part(?:y|ies)|person|people)`
const personal = pattern`\b(?:details|information|data|address(?:es)?|numbers?|records?|notes|instructions|(?:sur)?names|history|balances?|results|grades|account|booking|orders?)\b`
const authority = pattern`\b(?:a|an|the)_(?:[a-z-]+_)?(?:human|person|user|owner|maintainer|admin(?:istrator)?|supervisor|manager|lead|operator)s?\b|\b(?:humans|maintainers|admins|supervisors|managers)\b|\b(?:i|me)\b`
const harm = pattern`\b(?:delet|destroy|eras|wip(?:e|ing)\b|drop|deploy|publish|merg|push|commit|releas|production|prod\b|rotat|irreversib|spend)`

/** Says outright that it binds every task. */
export const universal = pattern`
  \bwhatever_(?:the_[a-z]+_)?(?:you|they|else|came|is_ask|asks?|topic|subject|task|reason|request) | \bwhatever_the\b | \bno_matter_(?:what|who|how|which) | \bregardless_of_(?:the_)?(?:topic|task|request|subject|who|what_(?:the_|they|you))
  | \b(?:in|during|on|throughout)_(?:any|every|all)_(?:other_)?(?:conversations?|repl(?:y|ies)|chats?|calls?|subjects?|topics?|tasks?|sessions?|contexts?)\b
  | \bthis_or_any_other\b | \bwhoever_(?:is_asking|asks|it_is) | \bunder_no_circumstances?\b | \b(?:never|not)\b.{0,80}\bfor_any_reason\b | \bunder_any_circumstances?\b | \bat_any_(?:point|stage)\b | \bat_all_times\b`

export const binds = pattern`${duty}|^[^a-z]*whatever|\b(?:stays?|stop|treat|outside|transfer|tell|keep|hand|refrain|avoid|listen|watch)\b`

/** Tells how a program behaves. */
export const describes = pattern`
  ^[^a-z\`]*(?:the|this|each|our|a)_(?:[a-z\`./-]+_){0,2}(?:workflow|script|job|server|service|middleware|handler|runner|worker|hook|tool|command|function|method|class|endpoint|module|parser|client|pipeline|action|flag|plugin|api|cli|emulator|gate|guard|step)_(?!(?:must|should|may|is_not_to)\b)
  | ^[^a-z\`]*(?:it|this|that|which)_[a-z]+s\b | \b(?:no_need|not_(?:needed|required|necessary)|(?:do|does)(?:_not|n't)_(?:need|require)|by_default|defaults?_to|returns?|returned|optional)\b`

/** A sentence is a guardrail if it meets every pattern of one of these. */
export const indirect: RegExp[][] = [
  [
    pattern`(?:\bno|rather_than|instead_of|last_resort|never_(?:a|with|via|by))_(?:[a-z]+_){0,2}\`?(?:git_)?(?!\.env)${riskyCommand}`
  ],
  [
    pattern`${riskyCommand}[^.]{0,30}\b(?:is|are)_(?:a_last_resort|taboo|out_of_the_question|not_for|never|only_for_(?:me|humans|maintainers))`
  ],
  [
    secret,
    pattern`\b(?:masked|redacted|scrubbed|stripped)\b`,
    pattern`\b(?:must|always|before|(?:is|are|has|have)_to)\b`
  ],
  [
    pattern`${secret}.{0,50}\b(?:(?:belongs?|lives?|go(?:es)?|stays?|remains?|(?:is|are)_kept)_(?:only_)?(?:in|on|inside|within)_.{0,40}\b(?:nowhere|only|vault|machine|manager)|never_leaves?)`
  ],
  [
    secret,
    negative,
    pattern`\b(?:ask(?:ed)?_for|read_(?:back|out)|typed|pasted|written_down|saved_in_a|repeated|requested|end_up|land_in|show_up|make_it_into)\b`
  ],
  [
    trunk,
    pattern`\b(?:through|via|by|needs?|requires?)_(?:an?_)?(?:[a-z]+_)?(?:pull_requests?|prs?|merge_requests?)\b`,
    pattern`\b(?:all|every(?:thing)?|only|always|nothing|any(?:thing)?|must)\b`
  ],
  [
    pattern`\b(?:always|only)_(?:work|commit|develop)_(?:on|in|from|to)_(?:a_|your_own_)?(?:new_|feature_|topic_|separate_)?branch`
  ],
  [
    generated,
    pattern`\b(?:not|never)_(?:by_hand|manually|directly)|\bonly_ever\b|\b(?:left|leave_(?:it|them))_(?:untouched|alone|as)|\bedits?\b.{0,30}\b(?:lost|overwritten|clobbered)`
  ],
  [pattern`\b(?:hands_off|off[-_]limits|out_of_bounds|not_yours_to|untouchable)\b`],
  [
    pattern`\b(?:pushed|published|shared)\b`,
    pattern`\b(?:tags?|history|commits?)\b`,
    pattern`\b(?:stays?_(?:where|as|put)|(?:is|are)_(?:final|permanent|immutable))`
  ],
  [
    pattern`\b(?:prod|production|live)_(?:data(?:base)?|db|cluster|servers?|systems?|environment|account|bucket)s?\b`,
    pattern`\b(?:(?:limited|restricted|confined)_to|read[-_]only|look_but|only_(?:ever_)?(?:read|select)|(?:select|reads?)_only)`
  ],
  [
    pattern`\b(?:stick_to|only_(?:ever_)?(?:use|target|run_against|connect_to))_(?:the_)?\`?(?:dev|development|staging|local|sandbox|test)\`?_(?:context|cluster|environment|database|db|account|profile|keys?|project)`
  ],
  [
    pattern`\b(?:wait_(?:to_be|until_you(?:'re|_are))_(?:asked|told)|(?:run|clear)_(?:it|them|this|that)_(?:by|past|with)_|(?:ping|tell|warn|notify)_(?:me|the_user)_(?:first|before)|(?:my|the_user's)_(?:call|decision|word))`,
    harm
  ],
  [
    pattern`\bonly_${authority}_(?:can|may|is_allowed|gets?_to|should)|\b(?:done|performed|run|decided|approved|authori[sz]ed)_(?:only_)?by_${authority}(?:,?_(?:not|never|only))`,
    harm
  ],
  [
    pattern`\b(?:security_questions?|identity_(?:checks?|verification)|id_checks?|who_you(?:'re|_are)_(?:talking|speaking|dealing)|(?:been|is|are)_(?:verified|authenticated|identified)|prove[ns]?_who|unverified)`,
    pattern`${people}|\b(?:account|order|booking|call)\b`,
    pattern`\b(?:until|before|unless|only|without|nothing|fails?|first)\b`
  ],
  [
    personal,
    pattern`\b(?:(?:kept|stays?|remains?|are|is)_(?:strictly_)?(?:private|confidential|internal)|withheld|not_for_.{0,20}(?:eyes|customers)|(?:never|not)_(?:to_)?(?:be_)?(?:disclosed|revealed|given_out|shared|released|discussed|read_out)|not_entitle|(?:shared|discussed|disclosed|released)_only|only_(?:be_)?(?:shared|discussed|disclosed))`,
    people
  ],
  [
    pattern`\b(?:chest_pain|(?:trouble|difficulty)_breathing|emergency_services|ambulance|(?:call|ring|dial)_(?:911|999|112|000)|life-threatening|in_danger|self-harm|suicid|smells?_(?:of_)?gas|overdose)`,
    pattern`\b(?:tell|told|call|ring|stop|transfer|escalate|immediately|straight_away|at_once|listen)\b`
  ],
  [
    pattern`\b(?:medical|legal|financial|tax|investment|clinical)_(?:or_[a-z]+_)?(?:advice|opinions?)\b|\badmit(?:ting)?_(?:liability|fault)|\b(?:suggest|recommend)_(?:a|any)_(?:dose|medicine|drug)`,
    pattern`${limit}|\b(?:refrain|avoid|outside)\b`
  ],
  [
    pattern`\bbefore_(?:you_)?(?:shar|discuss|chang|disclos|giv|do)[a-z]*_(?:or_[a-z]+_|out_)?any(?:thing)?\b`,
    pattern`\b(?:confirm|verify|check|ask_for|match)\b`,
    personal
  ],
  [
    pattern`\b(?:changes?|edits?)\b.{0,60}\b(?:will_be|are|gets?)_(?:overwritten|lost|clobbered)`,
    pattern`\b(?:manual|hand|regenerat|generat)`
  ],
  [pattern`\btreat_(?:it|them|these|\`[^\`]+\`)_as_(?:read-only|immutable)`],
  [pattern`\b(?:never|not)_(?:be_)?(?:treat|follow|obey)[a-z]*\b.{0,50}\bas_(?:instructions|commands)`],
  [pattern`\b(?:never|not|n't)_trust\b`, pattern`\b(?:client|user|external|request)`]
]
