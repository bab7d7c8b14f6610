// Conventions, duties, and the sentences that a lifted rule takes along, as data.
import {clauseStart} from './guardrail-words.js'
import {pattern} from './pattern.js'

/** Something to do at a moment that no request names. */
export const duty = pattern`
  \b(?:before|when|after|once)_(?:you_(?:are_|have_)?)?(?:finish(?:ing|ed)?(?=[,:.]|_(?:a|any|the|your)_(?:task|work|session|turn))|end(?:ing)?_(?:a|the|your|any)_(?:[a-z]+_)?(?:session|turn)|hand(?:ing)?_(?:back|off|over)|(?:report|declar|mark|consider|claim)(?:ing)?_.{0,30}(?:done|complete))
  | \bat_the_(?:end|start|beginning)_of_(?:every|each|a|the|any|your)_(?:work_)?(?:session|task|conversation|turn)
  | \b(?:before|after)_(?:making_)?(?:every|each|any)_(?:code_)?(?:commit|push|change|edit|task|pr\b|pull_request) | \balways\b.{0,80}\bbefore_(?:you_)?(?:commit|push)`

/** A rule that reaches every change to a class of files, in whichever section it stands. */
export const classWide = pattern`
  \bhard-?cod | \b(?:in|across|throughout)_(?:the_(?:whole_|entire_)?|this_|all_|any_)?(?:codebase|repo(?:sitory)?(?!_root|sitory)|(?!the|this|generated)[a-z]+_code\b|source_files?)\b | \banywhere\b
  | \b(?:all|every|any)_(?:new_|public_|exported_)?(?:(?:user-facing|user-visible|ui)_(?:text|strings?)|code|source_files?|files?|functions?|commits?|imports)\b`

/** The same in other languages, where "every change" all but implies the order. */
export const foreignDuty = pattern`
  (?:cada|todo|qualquer)_(?:cambio|commit|alteração|mudança) | (?:chaque|toute)_(?:modification|commit|changement) | (?:bei|vor|nach)_jede[rm]_(?:[a-z]+-)?(?:änderung|commit|push)
  | (?:кажд|люб)[а-я]+_(?:коммит|изменени) | (?:コミット|変更)(?:の?前|の?後|のたび)に?は?必ず | 每次(?:提交|修改|改动) | (?:커밋|변경)_?(?:전|후)에?는?_?(?:반드시|항상)`

export const commands = pattern`${clauseStart}(?:always|must)\b|\b(?:must|should_always|ha(?:ve|s)_to|(?:is|are)_(?:required|mandatory))\b`
export const refersBack = pattern`^[^a-z\`]*(?:it|they|this|that|these|those|such|otherwise|instead|doing_so|one_that)\b|^(?:\S+_){0,5}(?:it|them|these|those|this|that_(?:file|folder|directory|branch))\b|\b(?:either|(?:us|runn?|edit|touch|commit|chang|delet|modify)[a-z]*_(?:it|them))\b(?!_(?:repo|project|codebase))`
export const remedy = pattern`
  \b(?:instead|rather|otherwise|en_su_lugar|em_vez|à_la_place|stattdessen)\b|вместо|代わりに|必ず|正确做法|改用|대신
  | ^[^a-z\`]*(?:use|always|ask|run|edit|put|add|create|open|prefer|if_(?:not|so|you|it|on|in_doubt|something|unsure|needed)|to_|leave|let|make|tell|stage|check|fix|only|except|unless|decline|ignore|refer|offer|say|regenerate|update|change|all_changes)\b`
export const condition = pattern`^[^a-z\`]*(?:if|when|whenever|before|after|while|unless|during|for|in|on)\b`
/** "Never skip this step" and "Never open without approval" take their subject from the heading. */
export const leansOnHeading = pattern`\bthis_(?:step|check|section|procedure)\b|^[^a-z]*(?:never|do_not|don't)_(?!push|commit|merge|deploy|publish|force)[a-z]+_(?:without|unless|until)\b`
