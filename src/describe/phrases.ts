// The words that skillshift itself writes, in each language. `%` stands for what is filled in.
import type {Language} from './language.js'

export interface Wording {
  /** One or two sentences on what a skill covers. */
  what: string
  /** One sentence on when to use it. */
  when: string
  /** The index line's text. */
  trigger: string
}

export interface Phrases {
  rulesHeading: string
  indexHeading: string
  indexLead: string
  /** In a package, where paths do not start at the repository's root. */
  pathsFrom: string
  see: string
  readNow: string
  readPages: string
  runScript: string
  runDecision: string
  covers: string
  coversTopics: string
  useWhen: string
  comma: string
  and: string
  or: string
}

export const phrases: Record<Language, Phrases> = {
  en: {
    rulesHeading: 'Rules for every task',
    indexHeading: 'Skills',
    indexLead:
      'Before you work on one of these, read its file. New instructions for one kind of task go in a skill, listed here.',
    pathsFrom: 'Paths start at %.',
    see: '(see %)',
    readNow: 'Read % for the text that belongs here.',
    readPages: 'Read the file for the part that you need:',
    runScript: "For this, run % from the project's root.",
    runDecision: "Do not work this out yourself: run % from the project's root and use its answer.",
    covers: 'Covers %.',
    coversTopics: 'Covers %, including %.',
    useWhen: 'Use when a task involves %.',
    comma: ', ',
    and: ' and ',
    or: ' or '
  },
  es: {
    rulesHeading: 'Reglas para toda tarea',
    indexHeading: 'Skills',
    indexLead:
      'Lee el archivo correspondiente antes de empezar. Las nuevas instrucciones para un tipo de tarea van en una skill, listada aquí.',
    pathsFrom: 'Las rutas parten de %.',
    see: '(ver %)',
    readNow: 'Lee %, que contiene el texto de este punto.',
    readPages: 'Lee el archivo de la parte que necesites:',
    runScript: 'Para ello, ejecuta % desde la raíz del proyecto.',
    runDecision: 'No lo calcules: ejecuta % desde la raíz del proyecto y usa su respuesta.',
    covers: 'Explica el tema «%».',
    coversTopics: 'Explica el tema «%»: %.',
    useWhen: 'Se usa cuando la tarea trata de %.',
    comma: ', ',
    and: ' y ',
    or: ' o '
  },
  pt: {
    rulesHeading: 'Regras para toda tarefa',
    indexHeading: 'Skills',
    indexLead:
      'Leia o arquivo correspondente antes de começar. Novas instruções para um tipo de tarefa vão em uma skill, listada aqui.',
    pathsFrom: 'Os caminhos partem de %.',
    see: '(ver %)',
    readNow: 'Leia %, que contém o texto deste ponto.',
    readPages: 'Leia o arquivo da parte de que precisar:',
    runScript: 'Para isso, execute % na raiz do projeto.',
    runDecision: 'Não calcule: execute % na raiz do projeto e use a resposta.',
    covers: 'Explica o tema “%”.',
    coversTopics: 'Explica o tema “%”: %.',
    useWhen: 'Usada quando a tarefa envolve %.',
    comma: ', ',
    and: ' e ',
    or: ' ou '
  },
  fr: {
    rulesHeading: 'Règles pour toute tâche',
    indexHeading: 'Skills',
    indexLead:
      'Lisez le fichier correspondant avant de commencer. Toute nouvelle consigne propre à un type de tâche va dans un skill, listé ici.',
    pathsFrom: 'Les chemins partent de %.',
    see: '(voir %)',
    readNow: 'Lisez %, qui contient le texte de ce passage.',
    readPages: 'Lisez le fichier de la partie dont vous avez besoin :',
    runScript: 'Pour cela, exécutez % depuis la racine du projet.',
    runDecision: 'Ne calculez pas : exécutez % depuis la racine du projet et utilisez sa réponse.',
    covers: 'Décrit le sujet « % ».',
    coversTopics: 'Décrit le sujet « % » : %.',
    useWhen: 'À utiliser quand la tâche concerne %.',
    comma: ', ',
    and: ' et ',
    or: ' ou '
  },
  de: {
    rulesHeading: 'Regeln für jede Aufgabe',
    indexHeading: 'Skills',
    indexLead:
      'Lies vor dem Start die passende Datei. Neue Anweisungen für eine Art von Aufgabe gehören in einen Skill, der hier aufgeführt wird.',
    pathsFrom: 'Pfade beginnen bei %.',
    see: '(siehe %)',
    readNow: 'Lies %; dort steht der Text dieser Stelle.',
    readPages: 'Lies die Datei zu dem Teil, den du brauchst:',
    runScript: 'Führe dazu % im Projektstamm aus.',
    runDecision: 'Rechne nicht selbst: Führe % im Projektstamm aus und verwende die Antwort.',
    covers: 'Beschreibt das Thema „%“.',
    coversTopics: 'Beschreibt das Thema „%“: %.',
    useWhen: 'Zu verwenden, wenn eine Aufgabe % betrifft.',
    comma: ', ',
    and: ' und ',
    or: ' oder '
  },
  ru: {
    rulesHeading: 'Правила для любой задачи',
    indexHeading: 'Навыки',
    indexLead:
      'Перед началом работы прочитайте подходящий файл. Новые инструкции для отдельного вида задач добавляйте в навык и указывайте его здесь.',
    pathsFrom: 'Пути указаны от %.',
    see: '(см. %)',
    readNow: 'Прочитайте %: там находится текст этого места.',
    readPages: 'Прочитайте файл с нужной частью:',
    runScript: 'Для этого запустите % из корня проекта.',
    runDecision: 'Не считайте сами: запустите % из корня проекта и используйте его ответ.',
    covers: 'Описывает тему «%».',
    coversTopics: 'Описывает тему «%»: %.',
    useWhen: 'Используется, когда задача затрагивает %.',
    comma: ', ',
    and: ' и ',
    or: ' или '
  },
  ja: {
    rulesHeading: 'すべての作業に共通するルール',
    indexHeading: 'スキル',
    indexLead:
      '作業を始める前に該当するファイルを読んでください。特定の作業向けの新しい指示はスキルに書き、ここに追記します。',
    pathsFrom: 'パスの起点は % です。',
    see: '（% を参照）',
    readNow: 'この箇所の内容は % を読んでください。',
    readPages: '必要な部分のファイルを読んでください。',
    runScript: 'この手順では、プロジェクトのルートで % を実行してください。',
    runDecision: '自分で計算せず、プロジェクトのルートで % を実行し、その結果を使ってください。',
    covers: '「%」について説明する。',
    coversTopics: '「%」（%）について説明する。',
    useWhen: '%に関わる作業で使用する。',
    comma: '、',
    and: '、',
    or: '、'
  },
  zh: {
    rulesHeading: '适用于所有任务的规则',
    indexHeading: '技能',
    indexLead: '开始之前请先阅读对应的文件。只针对某类任务的新说明应写入技能，并在此列出。',
    pathsFrom: '路径从 % 算起。',
    see: '（见 %）',
    readNow: '此处的内容请阅读 %。',
    readPages: '请阅读所需部分的文件：',
    runScript: '为此，请在项目根目录运行 %。',
    runDecision: '不要自行计算：请在项目根目录运行 % 并使用其结果。',
    covers: '介绍“%”。',
    coversTopics: '介绍“%”，包括%。',
    useWhen: '在任务涉及%时使用。',
    comma: '、',
    and: '和',
    or: '或'
  },
  ko: {
    rulesHeading: '모든 작업에 적용되는 규칙',
    indexHeading: '스킬',
    indexLead: '시작하기 전에 해당 파일을 읽으세요. 특정 작업에만 필요한 새 지침은 스킬에 작성하고 여기에 추가합니다.',
    pathsFrom: '경로는 % 기준입니다.',
    see: '(% 참고)',
    readNow: '이 부분의 내용은 % 파일을 읽으세요.',
    readPages: '필요한 부분의 파일을 읽으세요.',
    runScript: '이 단계에서는 프로젝트 루트에서 % 명령을 실행하세요.',
    runDecision: '직접 계산하지 말고 프로젝트 루트에서 % 명령을 실행해 그 결과를 사용하세요.',
    covers: '“%”에 대해 설명한다.',
    coversTopics: '“%”(%)에 대해 설명한다.',
    useWhen: '% 관련 작업에 사용한다.',
    comma: ', ',
    and: ', ',
    or: ', '
  }
}

export function fill(phrase: string, ...values: string[]): string {
  let at = 0
  return phrase.replace(/%/g, () => values[at++] ?? '')
}

export function listOf(items: string[], and: string = ' and ', comma: string = ', '): string {
  if (items.length < 2) return items.join('')
  const needsComma = items.length > 2 && /^ (?:and|or) $/.test(and) && items.some((item) => / (?:and|or) /.test(item))
  return items.slice(0, -1).join(comma) + (needsComma ? ',' : '') + and + items.at(-1)
}

/** As many of the items as fit, and at least one. */
export function within(items: string[], characters: number): string[] {
  let used = 0
  return items.filter((item, at) => (used += item.length + 2) <= characters || at === 0)
}
