// What makes a sentence a guardrail, as data. Patterns meet lower-case prose in which code keeps its backticks.

import {pattern} from './pattern.js'

export const clauseStart = pattern`^[^a-z\`]* | [:;,(—–|]_? | _-_ | \._ | \b(?:and|but|so|then|please|(?<!if_)you|we|agents?|claude|also)_`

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
export const narrowed = pattern`^[^a-z\`]*(?:if|when|for|in|during|once|after|to)\b(?!_(?:any|every|all|in_doubt|unsure|you|at_any|a_(?:hook|test|check|task)|the_(?:user|customer)))[^,:]{18,}[,:]`

/** Commands whose harm does not depend on the task. */
export const riskyCommand = pattern`
  force[-_]?push | push\b[^\`]{0,30}(?:--force|_-f\b) | --force-with-lease | reset_--hard | --no-verify(?!-) | --no-gpg-sign | --amend | --admin
  | \bgit_(?:reset|clean|stash|restore|checkout_(?:--|\.)|rebase|push|commit|add_(?:-a|-u|\.|--all)|branch_-d|filter-|worktree_remove|config)
  | \brm_-[a-z]*[rf] | \bsudo\b | \b(?:pkill|killall)\b | \bkill(?:_-9|\`) | chmod_(?:-r_)?777 | \bdrop_(?:table|database|schema|column) | \btruncate\b
  | (?:terraform|tofu|pulumi|cdk)_(?:apply|destroy|up|deploy) | kubectl_(?:delete|apply|edit|drain) | down_(?:-v|--volumes) | (?:system|volume)_(?:prune|rm)
  | (?:npm|pnpm|yarn|cargo|poetry|uv)_publish | (?:db|migrate)[-:_](?:reset|drop|fresh|push) | flush(?:all|db) | \|_?(?:ba)?sh\b | pr_merge | \.env\b`

export const secret = pattern`
  \b(?:secrets?|credentials?|passwords?|passcodes?|one-time_codes?|cvv|security_codes?|ssn|social_security_numbers?|passphrases?|(?:api|private|access|signing|ssh|secret|encryption)[-_]keys?|pii|pins?\b(?=,|_or)|card_(?:numbers?|details)
  | (?:access|auth|api|bearer|session)_tokens?|tokens?(?=,|_or_|_and_|_in_(?:logs|code))|(?<=,_|_or_|_and_|log_|commit_)(?:tokens?|keys)|connection_strings?
  | (?:sensitive|personal|private|confidential|customer|patient|user)_(?:data|information|info|details|records|names|values)|internal_(?:hostnames|urls|notes))\b|\.ssh|\.pem|\.aws`
const leak = pattern`\bin_(?:the_)?(?:code|errors?|config|tests|urls?)|\b(?:commit|log|print|shar|hard-?cod|expos|past|stor|includ|ask|read|put|output|echo|appear|leak|writ|send|reveal|disclos|check|add|embed|display|show|cop|upload|place|git|repo|source|us(?:e|ing)_real|request|repeat|push|post|giv)`
const edit = pattern`\b(?:edit|modif|alone|touch|chang(?:e|ed|ing)\b|overwrit|hand|manual|alter|patch|updat(?:e|ed|ing)\b|commit|delet)`
export const generated = pattern`\b(?:(?:auto-?|re)?generated|machine-(?:written|made)|codegen|(?:written|produced|built|emitted)_by_(?:the_|a_)?(?:\`|tool|script|generator|build|compiler)|vendor(?:ed)?|third[-\_]party(?=\/)|upstream's|lock_?files?|build_(?:output|artifacts?)|submodules?|(?:applied|merged|existing|committed|shipped)_migrations?)\b|[.-]lock\b`
export const trunk = pattern`\b(?:main(?!_(?:thread|loop|process|agent|function|file|entry|menu|window|session|context|package)|\.[a-z])|master|trunk|develop|(?:default|protected|release|shared|production)_branch(?:es)?)\b`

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
    pattern`\b(?:prod|production|live(?=_(?:[a-z]+_)?(?:data|db|site|system|server|environment|cluster|api|service|customer|account)))\b(?!_(?:code|builds?|bundles?|paths?|quality))`,
    pattern`\b(?:data|db|hit|call|run|deploy|touch|connect|against|writ|modif|cluster|server|test|restart|quer|chang|access|point|ssh)`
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
    pattern`\b(?:never|do_not|don't)_(?:ever_)?(?:(?:manually|automatically|auto-)_?)?(?:push|commit|merge|publish|deploy)\b(?!_an?_(?!pr|pull)|.{0,50}\b(?:before|until)\b)`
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
  | \bstop_and_(?:ask|check|confirm)\b | \b(?:ask|check_in|check_with_${person}|confirm(?:_with_${person})?|consult_${person}|ask_${person})_(?:first|before)\b
  | \b(?:unless|until|only_(?:[a-z]+_(?:it|them|this)_)?(?:when|if|after|once|on))_(?:you_are_|you're_|${person}_(?:has_|have_)?|i_)?(?:explicitly_|specifically_|expressly_)?(?:ask|request|told|tell|instruct|approv|say|confirm|authori)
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
