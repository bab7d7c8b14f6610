// English word lists for names and descriptions.

const setOf = (words: string): Set<string> => new Set(words.split(/\s+/))

export const functionWords = setOf(
  `a about above across after again against all along already also although always an and another any anyone anything are
   around as at be because been before being below between both but by can cannot could did do does each either else even
   every for from had has have he her here him his how however i if in inside instead into is it its just many may me
   might more most much must my neither never no nor not nothing now of off often on once one only onto or other our out
   over own per rather same several shall she should since so some someone something still such than that the their them
   then there these they this those through to too two three under unless until up upon us usually very via vs was we were what
   whatever when whenever where whether which while who whom whose why will with within without would yet you your`
)

/** Verbs that would pass for the end of a noun phrase, as in "the money goes". */
export const commonVerbs = setOf(
  `appear apply arrive ask become begin belong bring buy call carry come contain cost count cover depend end exist expire
   fail fall follow get give go happen hold include keep know last leave live look make mean need offer pass pay receive
   remain require run say see seem send show stand start stay stop take tell think try turn use want work write paid sent began came went took ran got fell rose said told
   made given taken shown left kept held found known gone done put set sold bought lost built`
)

/** Nouns that tell no two sections apart. */
export const vagueNouns = setOf(
  `agent amount answer beginning case customer day days detail details end example fact first following guest hour hours item
   items kind last lot matter member minutes moment month months name need next number ones part patient people person
   point problem question reason rest result second situation step steps thing things time times user way week weeks whole year years`
)

/** Other words in which people ask for the same thing. */
export const synonyms: Record<string, string[]> = {
  add: ['create'],
  book: ['reserve'],
  change: ['modify'],
  check: ['validate'],
  configure: ['set up'],
  create: ['make'],
  debug: ['diagnose', 'fix'],
  delete: ['remove'],
  deploy: ['roll out'],
  edit: ['change'],
  exchange: ['swap'],
  fix: ['repair'],
  generate: ['regenerate'],
  implement: ['build'],
  install: ['set up'],
  investigate: ['diagnose'],
  modify: ['change', 'update'],
  publish: ['release'],
  release: ['publish'],
  remove: ['delete'],
  return: ['send back'],
  review: ['check'],
  troubleshoot: ['debug', 'fix'],
  update: ['change'],
  upgrade: ['update'],
  validate: ['check'],
  verify: ['check'],
  write: ['change']
}

/** What somebody is doing when a section under a noun heading matters. */
export const activities: [heading: RegExp, activity: string][] = [
  [/^(?:conventional )?commit(?:s| messages?| guidelines| conventions)$/, 'writing a commit message'],
  [/^(?:logs?|logging)(?: management)?$/, 'adding log output or reading logs'],
  [
    /^(?:ci|ci\/cd|continuous integration|GitHub (?:actions|workflows?))(?: \w+)?$/i,
    'changing or debugging a CI workflow'
  ],
  [/^version(?:ing| management| bumps?)$/, 'bumping the version number'],
  [
    /^(?:(?:\w+ )?releases?|releasing|(?:npm |package )?publishing)(?: (?:process|workflow|checklist|procedure|and \w+))?$/,
    'releasing or publishing a new version'
  ],
  [
    /^(?:(?:common )?troubleshooting|debugging|common (?:issues|problems|errors))(?: (?:tips|guide|and .*))?$/,
    'debugging an error or a failure'
  ],
  [
    /^(?:local |dev(?:elopment)? |first-time |initial |environment |project )*(?:set-?up|installation|environment|getting started)$/,
    'setting up the development environment'
  ],
  [/^deploy(?:ments?|ing)?(?: process| guide)?$/, 'deploying or changing how the project is deployed'],
  [/^(?:database |schema |db )migrations?$/, 'writing a migration or changing the database schema'],
  [
    /^test(?:s|ing)(?: (?:strategy|guidelines|patterns|conventions|requirements|standards|guide|instructions))?$/,
    'writing, running or fixing tests'
  ],
  [/^(?:documentation|docs)(?: (?:standards|guidelines|requirements|style))?$/, 'writing or updating documentation'],
  [
    /^(?:(?:commits?|git) (?:and|&) )?(?:pull requests?|prs?)(?: (?:guidelines|workflow|process))?$/,
    'opening or updating a pull request'
  ],
  [
    /^(?:(?:high-level|system|project|code|core) )?architecture(?: overview)?$/,
    'working out how the parts fit together'
  ],
  [
    /^(?:key |important )?(?:(?:project|repo(?:sitory)?|directory|file|folder|code|codebase|package|module) (?:structure|layout|organi[sz]ation|map)|files(?: and directories)?)$/,
    'looking for a file or deciding where new code goes'
  ],
  [
    /^(?:configuration|environment variables|settings)(?: reference| options)?$/,
    'adding, changing or looking up a setting'
  ]
]

/** Singular nouns that take no "a". */
export const massNoun =
  /(?:ing|ity|ness|ics|ware|ly|[^s]s|(?:inform|document|instrument|configur|authentic|authoriz|valid|autom)ation|data|access|support|setup|code|usage|storage|coverage|auth|i18n|feedback|state|memory|history|luggage|baggage|credit|work|help|text|logic|output|input|infrastructure|telemetry|performance|content|insurance|money|ci)$/

/** Singular nouns that need "the". Any other goes bare, which is terse but never wrong. */
export const countNoun = setOf(
  `api app architecture backend board build chain container guard cache calendar checklist cli client component contract cycle dashboard database editor
   end engine environment factory file flow format framework frontend gate generator graph guide hierarchy interface layer layout
   library lifecycle list loop manager map matrix method mode model module package parser pattern pipeline plan plugin policy
   process protocol queue reference registry router runner runtime scheduler schema sdk server service stack store strategy
   structure suite system table template tool tree worker workflow wrapper`
)

export const knownNames = new Map(
  'Android Angular Ansible Azure Claude Codex Django Docker Flutter Java JavaScript Kafka Kotlin Kubernetes Linux Node Playwright Postgres Python Rails React Redis Ruby Rust Slack Stripe Svelte Swift Tailwind Terraform TypeScript Vue Windows GitHub'
    .split(' ')
    .map((name) => [name.toLowerCase(), name])
)

/** What a heading adds to its subject to say what kind of text follows. */
export const textKind =
  /^(?:key|important|common|core|general|mandatory) | (?:guidelines|standards|conventions|best practices|practices|rules|patterns?|strategy|instructions|policy|notes|details|specifics|reference|guide|overview|internals|requirements|examples|tips)$/g

/** Bold labels that structure an argument and name no topic. */
export const rhetoricalLabel =
  /\b(?:avoid|benefits?|better|cleaner|simpler|earlier|less|more|clarity|preferred|remember|manual|automated|default|full|note|important|example|is|are|must|not|only|never|always|you|they|will|should|do|use|prefer|be|see|work|principles?|key|rules?|files?|location|implementation|details|purpose|usage|reason|why)\b|(?:[^e]ed|ly|able|ible|al|ive|ent|less|en)$/i

/** Adjectives that make a noun phrase depend on its sentence. */
export const relativeAdjectives = setOf(
  `actual correct current different entire exact existing final full further good large last later latest new next normal old
   older original particular possible previous real relevant right separate single small specific total usual wanted whole wrong`
)

/** How people bring up a support topic, after "when a customer". */
export const occasions: [heading: RegExp, occasion: string][] = [
  [/\b(?:arrears|debt|hardship|(?:missed|late|overdue) payments?)\b/, 'has missed a payment or cannot pay'],
  [/^(?:refunds?|returns?)(?: and (?:refunds|returns))?$/, 'wants to return something or get money back'],
  [/^exchanges?$/, 'wants to swap or replace an item'],
  [/^cancell?ations?$/, 'wants to cancel or reschedule'],
  [/\b(?:damaged?|defective|faulty|broken)\b/, 'reports that something is damaged, broken or faulty'],
  [
    /\b(?:missing|lost|late|delayed) (?:parcels?|packages?|orders?|deliver\w+|shipments?|bag\w*|luggage)/,
    'says that something is late, lost or has not arrived'
  ],
  [/^lost (?:property|and found|items)/, 'has lost something or left it behind'],
  [/\bwarrant(?:y|ies)\b/, 'reports a defect or asks for a repair or replacement'],
  [
    /\b(?:billing|charge|payment) (?:disputes?|issues?|problems?|errors?)|chargebacks?/,
    'questions a bill, or was charged wrongly or twice'
  ],
  [/^(?:subscriptions?|memberships?)$/, 'wants to start, pause, skip, renew or cancel one'],
  [/\b(?:promo|discount|coupon|voucher)s?\b/, 'asks about a discount or a coupon, or a code does not work'],
  [/^gift (?:cards?|certificates?)$/, 'wants to buy or redeem one, or check its balance'],
  [/\b(?:loyalty|rewards?)\b/, 'asks about earning or redeeming rewards'],
  [/^price (?:adjustments?|match\w*)/, 'has found a lower price or says that the price dropped'],
  [/\b(?:passwords?|log-?in|sign-?in|account (?:access|recovery))\b/, 'cannot log in or is locked out'],
  [/^international\b/, 'asks about other countries, customs or duties'],
  [/^(?:shipping|delivery)(?: and \w+)?$/, 'asks when or how an order ships or arrives'],
  [/^complaints?$/, 'is unhappy or wants to complain'],
  [/^(?:payment plans?|instal+ments?|financing)$/, 'wants to pay in installments'],
  [/^(?:invoices?|receipts?)(?: and \w+)?$/, 'needs a copy of a bill or a receipt']
]

export const shortForms: Record<string, string> = {
  pr: 'PR',
  prs: 'PRs',
  api: 'API',
  ci: 'CI',
  cli: 'CLI',
  ui: 'UI',
  sdk: 'SDK',
  db: 'DB',
  e2e: 'E2E'
}

/** English for words that are common in Japanese, Chinese and Korean headings, since a name is ASCII. */
export const glossary = Object.entries({
  architecture: 'アーキテクチャ 架构 架構 아키텍처',
  structure: '構成 構造 结构 結構 구조',
  directory: 'ディレクトリ 目录 디렉토리 디렉터리',
  project: 'プロジェクト 项目 프로젝트',
  file: 'ファイル 文件 파일',
  module: 'モジュール 模块 모듈',
  release: 'リリース 发布 發布 릴리스 릴리즈',
  deploy: 'デプロイ 部署 배포',
  testing: 'テスト 测试 測試 테스트',
  build: 'ビルド 构建 빌드',
  database: 'データベース 数据库 資料庫 데이터베이스',
  data: 'データ 数据 데이터',
  migration: 'マイグレーション 移行 迁移 마이그레이션',
  troubleshooting: 'トラブルシューティング 故障排查 故障排除 排查 常见问题 트러블슈팅 문제',
  debugging: 'デバッグ 调试 디버깅',
  setup: 'セットアップ 環境構築 安装 搭建 설치',
  config: '設定 配置 설정',
  environment: '環境 环境 환경',
  variables: '変数 变量 변수',
  development: '開発 开发 개발',
  workflow: 'ワークフロー フロー 工作流 流程 워크플로우 워크플로 흐름',
  process: '手順 步骤 절차',
  add: '追加 添加 新增 추가',
  commands: 'コマンド 命令 명령어',
  conventions: '規約 规范 约定 컨벤션',
  rules: 'ルール 规则 규칙',
  auth: '認証 认证 鉴权 인증',
  permissions: '権限 权限 권한',
  security: 'セキュリティ 安全 보안',
  errors: 'エラー 错误 에러 오류',
  logging: 'ログ 日志 로그 로깅',
  cache: 'キャッシュ 缓存 캐시',
  performance: 'パフォーマンス 性能 성능',
  frontend: 'フロントエンド 前端 프론트엔드',
  backend: 'バックエンド 后端 백엔드',
  components: 'コンポーネント 组件 컴포넌트',
  docs: 'ドキュメント 文档 문서',
  branch: 'ブランチ 分支 브랜치',
  commit: 'コミット 提交 커밋',
  review: 'レビュー 审查 리뷰',
  version: 'バージョン 版本 버전',
  dependencies: '依存 依赖 의존성',
  features: '機能 功能 기능',
  implementation: '実装 实现 구현',
  pipeline: 'パイプライン 管道 파이프라인',
  execution: '実行 执行 실행',
  mode: 'モード 模式 모드',
  pitfalls: '落とし穴 陷阱 함정',
  design: '設計 设计 설계',
  messages: 'メッセージ 消息 메시지',
  interface: 'インターフェース 接口 인터페이스',
  model: 'モデル 模型 모델',
  language: '言語 语言 언어',
  monitoring: '監視 监控 모니터링',
  container: 'コンテナ 容器 컨테이너',
  tasks: 'タスク 任务 작업',
  refunds: '返金 退款 환불',
  returns: '返品 退货 반품',
  exchanges: '交換 换货 교환',
  shipping: '配送 物流 배송',
  orders: '注文 订单 주문',
  payments: '支払 決済 支付 결제',
  cancellation: 'キャンセル 取消 취소',
  booking: '予約 预订 예약',
  account: 'アカウント 账户 계정',
  warranty: '保証 保修 보증'
}).flatMap(([english, forms]) => forms.split(' ').map((form): [string, string] => [form, english]))

export const cyrillic = Object.fromEntries(
  'аa бb вv гg дd еe ёe жzh зz иi йy кk лl мm нn оo пp рr сs тt уu фf хkh цts чch шsh щshch ъ ыy ь эe юyu яya іi їyi єye ґg'
    .split(' ')
    .map((pair) => [pair.slice(0, 1), pair.slice(1)])
)

export const verbsOfNouns = new Map(
  Object.entries({
    analysis: 'analyze',
    audit: 'audit',
    creation: 'create',
    deployment: 'deploy',
    detection: 'detect',
    generation: 'generate',
    handling: 'handle',
    management: 'manage',
    review: 'review',
    validation: 'validate',
    verification: 'verify'
  })
)
