// The words that skillshift itself writes, in each language. `%` stands for what is filled in.
import type {Language} from './language.js'

export interface Phrases {
  indexHeading: string
  indexLead: string
  /** In a package, where paths do not start at the repository's root. */
  pathsFrom: string
  /** Follows the lead where the index has reminders. */
  remindersLead: string
  /** Stands where text has left a section that is still there. It gives the occasion, then the file or the skill. */
  pointer: string
  /** The pointer that released versions left: for one skill, for several, and for files. It is only ever read. */
  more: [one: string, several: string, files: string]
  readNow: string
  readPages: string
  runScript: string
  runDecision: string
  /** For a long skill, whose parts become files. */
  partsHeading: string
  /** For a bot that has a tool in place of files. */
  toolLead: string
  callDecision: string
  /** Outside English, headings are quoted, so that these are grammatical whatever is filled in. */
  quote: string
  covers: string
  including: string
  useWhen: string
  /** For a skill that names files. */
  useWhenChanging: string
  comma: string
  and: string
  or: string
}

export const phrases: Record<Language, Phrases> = {
  en: {
    indexHeading: 'Skills',
    indexLead:
      'Before you work on one of these, read its file. New instructions for one kind of task go in a skill, listed here.',
    pathsFrom: 'Paths start at %.',
    remindersLead: 'The rules listed here always apply.',
    pointer: '%: read % first.',
    more: ['More in the % skill.', 'More in the % skills.', 'More in %.'],
    readNow: 'Read % for the text that belongs here.',
    readPages: 'Read the file for the part that you need:',
    runScript: "For this, run % from the project's root.",
    runDecision:
      "To apply these rules, run % from the project's root. Anything else that this page says comes before its answer.",
    partsHeading: 'References',
    toolLead: 'Before you answer a request about one of these, call the % tool with its name.',
    callDecision:
      'To apply these rules, call the tool again with this file and these arguments: %. Anything else that this page says comes before its answer.',
    quote: '“%”',
    covers: 'Covers %.',
    including: 'Covers %, including %.',
    useWhen: 'Use when working on this.',
    useWhenChanging: 'Use when working on this, or changing %.',
    comma: ', ',
    and: ' and ',
    or: ' or '
  },
  es: {
    indexHeading: 'Skills',
    indexLead:
      'Lee el archivo correspondiente antes de empezar. Las nuevas instrucciones para un tipo de tarea van en una skill, listada aquí.',
    pathsFrom: 'Las rutas parten de %.',
    remindersLead: 'Las reglas que aparecen aquí se aplican siempre.',
    pointer: '%: lee primero %.',
    more: ['Más en la skill %.', 'Más en las skills %.', 'Más en %.'],
    readNow: 'Lee %, que contiene el texto de este punto.',
    readPages: 'Lee el archivo de la parte que necesites:',
    runScript: 'Para ello, ejecuta % desde la raíz del proyecto.',
    runDecision:
      'Para aplicar estas reglas, ejecuta % desde la raíz del proyecto. El resto de esta página prevalece sobre su respuesta.',
    partsHeading: 'Referencias',
    toolLead: 'Antes de responder sobre uno de estos temas, llama a la herramienta % con su nombre.',
    callDecision:
      'Para aplicar estas reglas, vuelve a llamar a la herramienta con este archivo y estos argumentos: %. El resto de esta página prevalece sobre su respuesta.',
    quote: '«%»',
    covers: 'Trata de %.',
    including: 'Trata de %: %.',
    useWhen: 'Se usa cuando la tarea es sobre esto.',
    useWhenChanging: 'Se usa cuando la tarea es sobre esto o modifica %.',
    comma: ', ',
    and: ' y ',
    or: ' o '
  },
  pt: {
    indexHeading: 'Skills',
    indexLead:
      'Leia o arquivo correspondente antes de começar. Novas instruções para um tipo de tarefa vão em uma skill, listada aqui.',
    pathsFrom: 'Os caminhos partem de %.',
    remindersLead: 'As regras listadas aqui valem sempre.',
    pointer: '%: leia primeiro %.',
    more: ['Mais na skill %.', 'Mais nas skills %.', 'Mais em %.'],
    readNow: 'Leia %, que contém o texto deste ponto.',
    readPages: 'Leia o arquivo da parte de que precisar:',
    runScript: 'Para isso, execute % na raiz do projeto.',
    runDecision:
      'Para aplicar estas regras, execute % na raiz do projeto. O resto desta página prevalece sobre a resposta.',
    partsHeading: 'Referências',
    toolLead: 'Antes de responder sobre um destes temas, chame a ferramenta % com o nome dele.',
    callDecision:
      'Para aplicar estas regras, chame a ferramenta de novo com este arquivo e estes argumentos: %. O restante desta página prevalece sobre a resposta.',
    quote: '“%”',
    covers: 'Trata de %.',
    including: 'Trata de %: %.',
    useWhen: 'Usada quando a tarefa é sobre isso.',
    useWhenChanging: 'Usada quando a tarefa é sobre isso ou altera %.',
    comma: ', ',
    and: ' e ',
    or: ' ou '
  },
  fr: {
    indexHeading: 'Skills',
    indexLead:
      'Lisez le fichier correspondant avant de commencer. Toute nouvelle consigne propre à un type de tâche va dans un skill, listé ici.',
    pathsFrom: 'Les chemins partent de %.',
    remindersLead: 'Les règles listées ici s’appliquent toujours.',
    pointer: '% : lisez d’abord %.',
    more: ['La suite est dans le skill %.', 'La suite est dans les skills %.', 'La suite est dans %.'],
    readNow: 'Lisez %, qui contient le texte de ce passage.',
    readPages: 'Lisez le fichier de la partie dont vous avez besoin :',
    runScript: 'Pour cela, exécutez % depuis la racine du projet.',
    runDecision:
      'Pour appliquer ces règles, exécutez % depuis la racine du projet. Le reste de cette page prime sur sa réponse.',
    partsHeading: 'Références',
    toolLead: 'Avant de répondre sur un de ces sujets, appelez l’outil % avec son nom.',
    callDecision:
      'Pour appliquer ces règles, rappelez l’outil avec ce fichier et ces arguments : %. Le reste de cette page prime sur sa réponse.',
    quote: '« % »',
    covers: 'Traite de %.',
    including: 'Traite de % : %.',
    useWhen: 'À utiliser quand la tâche porte sur ce sujet.',
    useWhenChanging: 'À utiliser quand la tâche porte sur ce sujet ou modifie %.',
    comma: ', ',
    and: ' et ',
    or: ' ou '
  },
  de: {
    indexHeading: 'Skills',
    indexLead:
      'Lies vor dem Start die passende Datei. Neue Anweisungen für eine Art von Aufgabe gehören in einen Skill, der hier aufgeführt wird.',
    pathsFrom: 'Pfade beginnen bei %.',
    remindersLead: 'Die hier aufgeführten Regeln gelten immer.',
    pointer: '%: Lies zuerst %.',
    more: ['Mehr im Skill %.', 'Mehr in den Skills %.', 'Mehr in %.'],
    readNow: 'Lies %; dort steht der Text dieser Stelle.',
    readPages: 'Lies die Datei zu dem Teil, den du brauchst:',
    runScript: 'Führe dazu % im Projektstamm aus.',
    runDecision:
      'Um diese Regeln anzuwenden, führe % im Projektstamm aus. Der übrige Text dieser Seite geht der Antwort vor.',
    partsHeading: 'Referenzen',
    toolLead: 'Bevor du zu einem dieser Themen antwortest, rufe das Tool % mit dessen Namen auf.',
    callDecision:
      'Um diese Regeln anzuwenden, rufe das Tool erneut mit dieser Datei und diesen Argumenten auf: %. Alles andere auf dieser Seite hat Vorrang vor der Antwort.',
    quote: '„%“',
    covers: 'Behandelt %.',
    including: 'Behandelt %: %.',
    useWhen: 'Zu verwenden, wenn eine Aufgabe davon handelt.',
    useWhenChanging: 'Zu verwenden, wenn eine Aufgabe davon handelt oder % ändert.',
    comma: ', ',
    and: ' und ',
    or: ' oder '
  },
  ru: {
    indexHeading: 'Навыки',
    indexLead:
      'Перед началом работы прочитайте подходящий файл. Новые инструкции для отдельного вида задач добавляйте в навык и указывайте его здесь.',
    pathsFrom: 'Пути указаны от %.',
    remindersLead: 'Перечисленные здесь правила действуют всегда.',
    pointer: '%: сначала прочитайте %.',
    more: ['Подробнее в навыке %.', 'Подробнее в навыках %.', 'Подробнее в %.'],
    readNow: 'Прочитайте %: там находится текст этого места.',
    readPages: 'Прочитайте файл с нужной частью:',
    runScript: 'Для этого запустите % из корня проекта.',
    runDecision:
      'Чтобы применить эти правила, запустите % из корня проекта. Остальной текст этой страницы важнее его ответа.',
    partsHeading: 'Справочные файлы',
    toolLead: 'Прежде чем отвечать по одной из этих тем, вызовите инструмент % с её именем.',
    callDecision:
      'Чтобы применить эти правила, снова вызовите инструмент с этим файлом и аргументами: %. Остальной текст этой страницы важнее его ответа.',
    quote: '«%»',
    covers: 'Тема: %.',
    including: 'Тема: % (%).',
    useWhen: 'Используется для задач по этой теме.',
    useWhenChanging: 'Используется для задач по этой теме и при изменении %.',
    comma: ', ',
    and: ' и ',
    or: ' или '
  },
  ja: {
    indexHeading: 'スキル',
    indexLead:
      '作業を始める前に該当するファイルを読んでください。特定の作業向けの新しい指示はスキルに書き、ここに追記します。',
    pathsFrom: 'パスの起点は % です。',
    remindersLead: 'ここに挙げたルールは常に適用されます。',
    pointer: '%: 先に % を読んでください。',
    more: ['詳しくは % スキルを参照。', '詳しくは % スキルを参照。', '詳しくは % を参照。'],
    readNow: 'この箇所の内容は % を読んでください。',
    readPages: '必要な部分のファイルを読んでください。',
    runScript: 'この手順では、プロジェクトのルートで % を実行してください。',
    runDecision:
      'この規則を適用するには、プロジェクトのルートで % を実行してください。このページの他の記述が結果より優先されます。',
    partsHeading: '参照ファイル',
    toolLead: '以下の話題に答える前に、その名前を指定して % ツールを呼び出してください。',
    callDecision:
      'このルールを適用するには、次のファイルと引数でもう一度ツールを呼び出してください: %。このページの他の記述はその結果より優先されます。',
    quote: '「%」',
    covers: '%について説明する。',
    including: '%（%）について説明する。',
    useWhen: 'これに関わる作業で使用する。',
    useWhenChanging: 'これに関わる作業や、% を変更するときに使用する。',
    comma: '、',
    and: '、',
    or: '、'
  },
  zh: {
    indexHeading: '技能',
    indexLead: '开始之前请先阅读对应的文件。只针对某类任务的新说明应写入技能，并在此列出。',
    pathsFrom: '路径从 % 算起。',
    remindersLead: '此处列出的规则始终适用。',
    pointer: '%：请先阅读 %。',
    more: ['更多内容见 % 技能。', '更多内容见 % 技能。', '更多内容见 %。'],
    readNow: '此处的内容请阅读 %。',
    readPages: '请阅读所需部分的文件：',
    runScript: '为此，请在项目根目录运行 %。',
    runDecision: '要应用这些规则，请在项目根目录运行 %。本页的其他内容优先于其结果。',
    partsHeading: '参考文件',
    toolLead: '回答以下主题之前，请先用其名称调用 % 工具。',
    callDecision: '要应用这些规则，请用以下文件和参数再次调用该工具：%。本页的其他内容优先于其结果。',
    quote: '“%”',
    covers: '介绍%。',
    including: '介绍%，包括%。',
    useWhen: '在任务与此相关时使用。',
    useWhenChanging: '在任务与此相关或修改 % 时使用。',
    comma: '、',
    and: '和',
    or: '或'
  },
  ko: {
    indexHeading: '스킬',
    indexLead: '시작하기 전에 해당 파일을 읽으세요. 특정 작업에만 필요한 새 지침은 스킬에 작성하고 여기에 추가합니다.',
    pathsFrom: '경로는 % 기준입니다.',
    remindersLead: '여기에 적힌 규칙은 항상 적용됩니다.',
    pointer: '%: 먼저 % 파일을 읽으세요.',
    more: [
      '자세한 내용은 % 스킬을 참고하세요.',
      '자세한 내용은 % 스킬을 참고하세요.',
      '자세한 내용은 % 파일을 참고하세요.'
    ],
    readNow: '이 부분의 내용은 % 파일을 읽으세요.',
    readPages: '필요한 부분의 파일을 읽으세요.',
    runScript: '이 단계에서는 프로젝트 루트에서 % 명령을 실행하세요.',
    runDecision:
      '이 규칙을 적용하려면 프로젝트 루트에서 % 명령을 실행하세요. 이 페이지의 다른 내용이 그 결과보다 우선합니다.',
    partsHeading: '참고 파일',
    toolLead: '다음 주제에 답하기 전에 그 이름으로 % 도구를 호출하세요.',
    callDecision:
      '이 규칙을 적용하려면 다음 파일과 인수로 도구를 다시 호출하세요: %. 이 페이지의 다른 내용이 그 결과보다 우선합니다.',
    quote: '“%”',
    covers: '%에 대해 설명한다.',
    including: '%(%)에 대해 설명한다.',
    useWhen: '관련 작업에 사용한다.',
    useWhenChanging: '관련 작업을 하거나 % 파일을 수정할 때 사용한다.',
    comma: ', ',
    and: ', ',
    or: ', '
  }
}

export function fill(phrase: string, ...values: string[]): string {
  let at = 0
  return phrase.replace(/%/g, () => values[at++] ?? '')
}

export function joinWith(last: string, items: string[], {comma}: Phrases): string {
  return items.length < 2 ? items.join('') : items.slice(0, -1).join(comma) + last + items.at(-1)
}

/** What stands in the one gap of a phrase, if the text is that phrase. */
export function readFilling(phrase: string, text: string): string | undefined {
  const [before = '', after = ''] = phrase.split('%')
  return text.startsWith(before) && text.endsWith(after)
    ? text.slice(before.length, text.length - after.length)
    : undefined
}
